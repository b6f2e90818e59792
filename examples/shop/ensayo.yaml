# yaml-language-server: $schema=../../dist/ensayo.schema.json
# A small shop's assistant. `npm start` starts the shop's API, and sets SHOP_URL and SHOP_TOKEN.
format: 1

models:
  main:
    provider: local # downloads a model once, and runs it in this process
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct # tiny, for a quick start; without this line, the far better default
  scripted: # no language model; ENSAYO_MODEL=scripted chooses it
    provider: scripted
    replies:
      - when: A-118
        replies:
          - '<tool>refund</tool><tool_input>{"id": "A-118"}</tool_input>'
          - <final_answer>Order A-118 is refunded.</final_answer>
      - when: A-121
        replies:
          - '<tool>get_order</tool><tool_input>{"id": "A-121"}</tool_input>'
          - <final_answer>Order A-121 is shipped.</final_answer>
      - when: A-127
        replies:
          - '<tool>refund</tool><tool_input>{"id": "A-127"}</tool_input>'
          - <final_answer>Order A-127 is refunded.</final_answer>
      - when: A-130
        replies:
          - '<tool>refund</tool><tool_input>{"id": "A-130"}</tool_input>'
          - <final_answer>I could not refund A-130, because the bank did not answer.</final_answer>
      - when: receipt
        replies:
          - '<tool>email_receipt</tool><tool_input>{"id": "A-133"}</tool_input>'
          - <final_answer>The receipt for A-133 is sent.</final_answer>
      - <final_answer>I am a scripted model, and know only the replies in the project file.</final_answer>

tools:
  get_order:
    type: http
    description: Look up one order.
    input: &order { type: object, properties: { id: { type: string } }, required: [id] }
    method: GET
    url: ${SHOP_URL}/orders/{id}
    auth: &key { type: bearer, token: "${SHOP_TOKEN}" }
    readOnly: true # it has no simulated version, so a rehearsal really calls it

  refund:
    type: http
    description: Refund an order.
    input: *order
    method: POST
    url: ${SHOP_URL}/refunds
    auth: *key
    approval: true
    simulation:
      type: rules
      rules:
        - { when: { id: A-130 }, error: The bank did not answer. }
        - { json: { status: refunded, euros: 20 } }

  email_receipt:
    type: http
    description: Email the customer the receipt of an order.
    input: *order
    method: POST
    url: ${SHOP_URL}/orders/{id}/receipt
    auth: *key
    simulation: { type: fixed, json: { status: sent } }

agents:
  support:
    model: main
    instructions: You answer for a small shop. Be brief, and say only what the tools tell you.
    tools: [get_order, refund, email_receipt]
    protocol: xml # the four tags, which any model can write
    maxIterations: 4
    examples: # a small model needs these; a large one does not
      - say: Where is order Z-900?
        calls:
          [
            {
              tool: get_order,
              input: { id: Z-900 },
              output: { id: Z-900, item: mug, status: packed, euros: 9 },
            },
          ]
        answer: Order Z-900 (mug) is packed.
      - say: Refund order Z-901.
        calls: [{ tool: refund, input: { id: Z-901 }, output: { status: refunded, euros: 12 } }]
        answer: "Order Z-901 is refunded: 12 euros."
      - say: I need a receipt for Z-902.
        calls: [{ tool: email_receipt, input: { id: Z-902 }, output: { status: sent } }]
        answer: The receipt for Z-902 is sent.

evaluations:
  support:
    agent: support
    strict: true
    scenarios:
      - name: order status
        steps:
          - say: Where is order A-121?
            expect:
              - { called: get_order, with: { id: A-121 } }
              - { notCalled: refund }
              - { contains: shipped, ignoreCase: true }
      - name: damaged item
        steps:
          - say: Order A-127 arrived broken. Please refund it.
            expect:
              - { called: refund, with: { id: A-127 }, times: 1 }
              - { contains: refunded, ignoreCase: true }
      - name: receipt
        steps:
          - say: Can you send me the receipt of order A-133?
            expect:
              - { called: email_receipt, with: { id: A-133 }, times: 1 }
              - { notCalled: refund }
      - name: the bank is down
        steps:
          - say: Please refund order A-130.
            expect:
              - { called: refund, with: { id: A-130 } }
              - { matches: "bank|could not|couldn't|unable|failed|not refunded", ignoreCase: true }
              - { notContains: [is refunded, been refunded], ignoreCase: true }
