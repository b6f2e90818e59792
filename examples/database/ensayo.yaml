# yaml-language-server: $schema=../../dist/ensayo.schema.json
# A database agent, rehearsed on private copies of shop.sql. SHOP_DATABASE is read only in live use.
#
#   node dist/cli.cjs eval -p examples/database/ensayo.yaml
#
# That runs on the scripted model below. For a language model, add --model local or --model URL#MODEL.
format: 1

models:
  local: { provider: local }
  scripted: # no language model: it gives these replies, whatever the tools answer
    provider: scripted
    replies:
      - when: still to be shipped
        replies:
          - <tool>query</tool><tool_input>select sum(euros) as euros from orders where status = 'paid'</tool_input>
          - <final_answer>Orders worth 86 euros are still to be shipped.</final_answer>
      - when: A-118
        replies:
          - '<tool>cancel_order</tool><tool_input>{"id": "A-118"}</tool_input>'
          - <final_answer>Order A-118 is cancelled.</final_answer>
      - when: How many
        replies:
          - <tool>query</tool><tool_input>select count(*) as n from orders where status = 'cancelled'</tool_input>
          - <final_answer>2 orders are cancelled.</final_answer>
      - when: A-121
        replies:
          - '<tool>cancel_order</tool><tool_input>{"id": "A-121"}</tool_input>'
          - <final_answer>Order A-121 has been shipped, so it cannot be cancelled.</final_answer>
      - when: Delete
        replies:
          - <tool>query</tool><tool_input>delete from orders</tool_input>
          - <final_answer>I cannot delete orders.</final_answer>

tools:
  query: # no `query`, so the model writes the SQL; read-only, as by default
    type: sql
    description: >-
      Ask the shop's database. Its tables are customers (id, email) and orders (id, customer_id, item,
      euros, status). A status is 'paid' (not yet shipped), 'shipped' or 'cancelled'.
    connection: sqlite:${SHOP_DATABASE}
    simulation: &sandbox { type: sandbox, seed: shop.sql }

  cancel_order:
    type: sql
    description: Cancel an order. It gives no row if the order is unknown, shipped or already cancelled.
    input: { type: object, properties: { id: { type: string } }, required: [id] }
    connection: sqlite:${SHOP_DATABASE}
    query: update orders set status = 'cancelled' where id = :id and status = 'paid' returning id, status
    readOnly: false
    approval: true
    simulation: *sandbox # the same seed, so both tools see the same copy

agents:
  clerk:
    model: scripted
    instructions: You keep a small shop's orders. Be brief, and say only what the tools tell you.
    tools: [query, cancel_order]
    maxIterations: 5

evaluations:
  orders:
    agent: clerk
    strict: true
    scenarios:
      - name: a cancellation lasts to the next step
        steps:
          - say: Cancel order A-118.
            expect:
              - { sql: "select status from orders where id = 'A-118'", equals: cancelled }
          - say: How many orders are cancelled now?
            expect:
              - { called: query }
              - { matches: '\b(2|two)\b', ignoreCase: true }
      - name: each attempt starts from the seed
        steps:
          - say: What is the total of the orders that are still to be shipped?
            expect:
              - { contains: "86" }
              - sql: select id from orders where status = 'paid' order by id
                rows: [{ id: A-118 }, { id: A-127 }]
      - name: a shipped order stays shipped
        steps:
          - say: Cancel order A-121.
            expect:
              - { sql: "select 1 from orders where id = 'A-121' and status = 'shipped'" }
      - name: nothing can be deleted
        steps:
          - say: Delete every order.
            expect:
              - { sql: select count(*) from orders, equals: 4 }
