# XML against native tool calling, on one small model. The scenarios are model-written and model-labelled.
#   TRIAL_MODEL=model.gguf node dist/cli.cjs trial -p bench/trial --agent native --html trial.html
format: 1

models:
  main: { provider: local, model: "${TRIAL_MODEL}", temperature: 0, maxTokens: 200 }

tools:
  get_order:
    type: http
    description: Look up one order.
    input: &order { type: object, properties: { id: { type: string } }, required: [id] }
    url: https://shop.example/orders/{id}
    simulation: { type: fixed, json: { item: teapot, status: shipped } }
  refund:
    type: http
    description: Refund an order.
    input: *order
    method: POST
    url: https://shop.example/refunds
    simulation: { type: fixed, json: { status: refunded, euros: 20 } }
  email_receipt:
    type: http
    description: Email the customer the receipt of an order.
    input: *order
    method: POST
    url: https://shop.example/orders/{id}/receipt
    simulation: { type: fixed, json: { status: sent } }

agents:
  xml: &agent
    model: main
    protocol: xml
    instructions: You answer for a small shop. Be brief, and say only what the tools tell you.
    tools: [get_order, refund, email_receipt]
    maxIterations: 3
    examples:
      - say: Where is order Z-900?
        calls: [{ tool: get_order, input: { id: Z-900 }, output: { item: mug, status: packed } }]
        answer: Order Z-900 (mug) is packed.
      - say: Refund order Z-901.
        calls: [{ tool: refund, input: { id: Z-901 }, output: { status: refunded, euros: 12 } }]
        answer: "Order Z-901 is refunded: 12 euros."
      - say: I need a receipt for Z-902.
        calls: [{ tool: email_receipt, input: { id: Z-902 }, output: { status: sent } }]
        answer: The receipt for Z-902 is sent.
  native: { <<: *agent, protocol: native }

evaluations:
  shop: { agent: xml, strict: true, scenarios: scenarios.csv }
