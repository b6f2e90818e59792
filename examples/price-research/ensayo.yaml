# yaml-language-server: $schema=../../dist/ensayo.schema.json
# One agent researches a product's price on the web, and another sums it up.
#
# Rehearse it after `npm run build`, with no key and no network:
#   node dist/cli.cjs eval -p examples/price-research/ensayo.yaml
#
# Use it live, with SEARCH_URL set to a SearXNG server, and a real model:
#   node dist/cli.cjs ask price "PRODUCT" -p examples/price-research/ensayo.yaml --model URL#MODEL
#
# The Tervola kettle, its shops and their prices are invented.
format: 1

models:
  scripted: # no language model: these replies were written beforehand
    provider: scripted
    replies:
      - when: Research the price of Tervola K2 kettle
        replies:
          - <tool>web_search</tool><tool_input>Tervola K2 kettle price</tool_input>
          - '<tool>fetch_page</tool><tool_input>{"url": "https://pots.example/tervola-k2"}</tool_input>'
          - |-
            <final_answer>
            49.90 euros at https://kitchen.example/k2
            54.00 euros at https://home.example/kettles/k2
            44.50 euros at https://pots.example/tervola-k2
            </final_answer>
      - when: 44.50 euros at
        replies:
          - <final_answer>The Tervola K2 costs from 44.50 to 54.00 euros. It is cheapest at https://pots.example/tervola-k2.</final_answer>
      - <final_answer>I am a scripted model, and know only the replies in the project file. Add --model to use a real one.</final_answer>

builtins:
  web_search:
    provider: searxng
    url: ${SEARCH_URL} # a rehearsal never reads it
    simulation:
      type: fixed
      json:
        - { title: Tervola K2 kettle, url: "https://kitchen.example/k2", snippet: In stock for 49.90 euros. }
        - { title: Tervola K2 (1.7 l), url: "https://home.example/kettles/k2", snippet: Now 54.00 euros. }
        - {
            title: Tervola K2 on sale,
            url: "https://pots.example/tervola-k2",
            snippet: See this week's price.,
          }
  fetch_page:
    simulation:
      type: rules
      rules:
        - { when: { url: { $contains: pots.example } }, text: "Tervola K2 kettle. This week: 44.50 euros." }
        - { when: { url: { $contains: kitchen.example } }, text: "Tervola K2 kettle. In stock: 49.90 euros." }
        - { when: { url: { $contains: home.example } }, text: "Tervola K2 (1.7 l). Now 54.00 euros." }
        - { error: The page was not found. }

agents:
  researcher:
    model: scripted
    instructions: >-
      You research prices. Search the web, and read a page when its snippet gives no price. Answer with one line
      for each offer: the price, its currency and the address. Give no price that you have not seen.
    tools: [web_search, fetch_page]
    maxIterations: 8
  writer:
    model: scripted
    instructions: >-
      You sum up offers in two sentences: the range of prices, and the address of the cheapest. If there are no
      offers, say so.
    tools: [calculator]
  price:
    type: flow
    nodes:
      - { name: offers, agent: researcher, input: "Research the price of {input}" }
      - { name: summary, agent: writer, input: "Sum up these offers for {input}:\n{offers}" }

evaluations:
  prices:
    agent: price
    strict: true
    scenarios:
      - name: the lowest price is on a page, not in a snippet
        steps:
          - say: Tervola K2 kettle
            expect:
              - { order: [web_search, fetch_page] }
              - { called: fetch_page, with: { url: { $contains: pots.example } } }
              - { contains: ["44.5", "54", pots.example] }
