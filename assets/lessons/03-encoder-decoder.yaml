title: Encoder, context vector, decoder
steps:
  - view: {model: en-fr-lstm, text: We like cats., step: 4}
    highlight: translation
    say: >-
      The [encoder] reads the whole sentence and writes nothing. Its last state is the [context vector]:
      {{ now.trace.context|length|thousands }} numbers here, however long the sentence.
    checks: ["now.trace.context|length == now.model.trace('Go.').context|length", "(now.trace.history('encoder')[-1] == now.trace.context).all()"]
  - view: {step: 5}
    highlight: trajectory
    say: >-
      The [decoder] starts from that very state, so the path goes on unbroken.
      It has written nothing yet, so it is given a start token to read, and it writes *{{ now.trace.target_tokens[0] }}*.
    ask: Nobody tells the decoder how long the translation should be. How does it know when to stop?
    then: {step: 100}
    answer: It writes an end token, which it predicts like any other. Here that comes after {{ now.trace.target|length - 1 }} tokens, with a probability of {{ now.trace.token_probabilities[-1]|percent }}.
    checks: [now.trace.finished, "now.view.step == now.trace.source|length + 1"]
  - view: {detail: context, other: I am tired.}
    highlight: detail
    say: This decoder never sees the English words. The context vector is all that it gets.
    ask: Leave the sentence as it is, and hand the decoder the vector of *I am tired.* What will it write?
    then: {edit: swap}
    answer: '*{{ then.trace.text }}* That is its translation of the other sentence, with no trace of the cats.'
    checks: [not now.model.config.attention, "then.trace.text == now.model.translate('I am tired.') != now.trace.text"]
