title: Attention
steps:
  - view: {model: en-fr, text: I have a red car., step: 7}
    highlight: translation
    say: >-
      With [attention] the decoder no longer depends on one vector. At every step it looks back at all
      {{ now.trace.encoder_states|length }} of the encoder's states, and the links show how much at each.
    checks: ["now.trace.attention.weights.shape[1] == now.trace.encoder_states|length == 6"]
  - view: {detail: attention, step: 10}
    highlight: detail
    say: >-
      It scores each state, and a softmax makes weights of the scores. The states, so weighted and summed, are the [read-out].
      To write *{{ now.top[0].token.text }}* it puts {{ now.looks_at[1]|percent }} on *{{ now.looks_at[0] }}*.
    ask: French puts the colour after the noun. Where will the next step look?
    then: {step: 11}
    answer: Back at *{{ then.looks_at[0] }}*, with {{ then.looks_at[1]|percent }}, to write *{{ then.top[0].token.text }}*. Nobody taught it which word goes with which.
    checks: ["(now.top[0].token.text, now.looks_at[0]) == ('voiture', 'car')", "(then.top[0].token.text, then.looks_at[0]) == ('rouge', 'red')"]
  - view: {tab: compare, compare: models, model2: en-fr-lstm, detail: "", text: "My brother bought three apples, two books and a small black dog."}
    highlight: main
    say: >-
      It pays most on long sentences. B has only its context vector, and loses some of this list.
      On the same test sentences, A has a BLEU of {{ "%.1f"|format(now.model.card.scores.test.bleu) }} and B of {{ "%.1f"|format(load("en-fr-lstm").card.scores.test.bleu) }}.
    checks:
      - now.model.card.scores.test.bleu > load('en-fr-lstm').card.scores.test.bleu
      - "['pommes', 'livres', 'chien', 'noir']|reject('in', load('en-fr-lstm').translate(now.view.text))|list"
      - "not ['pommes', 'livres', 'chien', 'noir']|reject('in', now.trace.text)|list"
