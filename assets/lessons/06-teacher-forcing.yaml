title: Teacher forcing
steps:
  - view: {model: en-fr, text: We like cats., detail: forcing, reference: On aime les chats.}
    highlight: detail
    say: >-
      In training the decoder is fed the true previous token, whatever it would have written. That is [teacher forcing].
      Its input is simply the target, shifted by one behind a start token.
    ask: Its first guess is *{{ now.trace.target_tokens[0] }}*, and this reference starts with *On*. Which of the two does the second step read in training?
    answer: '*On*. It then guesses *{{ guesses(now.score(now.view.reference)).guess[1] }}*, which is right. One wrong guess has not spoilt the rest of the lesson.'
    checks: ["now.trace.target_tokens[0] != 'On'", "guesses(now.score(now.view.reference)).right[1]"]
  - highlight: detail
    say: >-
      Each true token costs −log p, and the [loss] is the mean of those costs. Here the first token alone costs
      {{ "%.2f"|format(-now.score(now.view.reference).token_log_probabilities[0]) }} of this sentence's {{ "%.2f"|format(-now.score(now.view.reference).log_probability) }}.
      [Padding] is masked, and costs nothing.
    checks: ["now.score(now.view.reference).token_log_probabilities.argmin() == 0"]
  - view: {text: "That's true too, isn't it?", reference: "C'est aussi vrai, n'est-ce pas\u00a0?"}
    highlight: detail
    say: >-
      In use there is no teacher: the decoder reads its own output, and one early turn changes all that follows.
      Fed the truth, it guesses {{ guesses(now.score(now.view.reference)).right.sum() }} of these {{ now.score(now.view.reference).target|length }} tokens.
      On its own it writes *{{ now.trace.text }}* So a teacher-forced accuracy flatters a model.
    checks: ["(now.view.text, now.view.reference) == now.model.tables.sample.showcase['snowballs']"]
