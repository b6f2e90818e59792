format: 1

models:
  main:
    provider: scripted
    price: { input: 0.2, output: 0.8 }
    replies:
      - when: A-118
        replies:
          - '<tool>refund</tool><tool_input>{"id": "A-118"}</tool_input>'
          - <final_answer>A-118 is refunded.</final_answer>
      - when: contact
        replies:
          - <tool>crm_createContact</tool><tool_input>{}</tool_input>
          - <final_answer>Añadido.</final_answer>

tools:
  refund:
    type: http
    description: Refund an order.
    input: { type: object, properties: { id: { type: string } }, required: [id] }
    method: POST
    url: https://shop.example/refunds
    headers: { Authorization: "Bearer ${SHOP_TOKEN}" }
    approval: true
    simulation:
      type: rules
      rules:
        - { when: { id: A-1 }, error: Gateway timeout, maxTimes: 1 }
        - { json: { status: refunded } }

builtins:
  web_search: { provider: searxng, url: "${SEARCH_URL}", simulation: { type: fixed, text: No results. } }

connectors:
  crm:
    type: openapi
    spec: crm.json
    baseUrl: https://crm.example
    actions:
      createContact: { simulation: { type: fixed, json: { id: 7 } } }

agents:
  support:
    model: main
    prompt: "You answer for a small shop, with these tools:\n{tools}"
    tools: [refund, web_search, crm]
  triage:
    type: flow
    nodes:
      - { name: summary, agent: support, input: "Sum up: {input}" }

evaluations:
  refunds:
    agent: support
    strict: true
    leaveOut: [web_search]
    schedule: nightly
    scenarios:
      - name: damaged item
        tags: [refunds]
        steps:
          - say: Order A-118 arrived broken.
            expect:
              - { called: refund, with: { id: A-118 }, times: 1 }
              - { contains: refunded }
      - name: new customer
        steps:
          - say: Add me as a contact.
            expect: [{ order: [crm_createContact] }, { maxCalls: 1 }]
