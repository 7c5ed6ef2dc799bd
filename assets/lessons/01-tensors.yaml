title: Text to tensors
steps:
  - view: {model: en-fr-lstm, text: We like cats., step: 3}
    highlight: translation
    say: >-
      A network only adds and multiplies, so text has to become numbers. First it is cut into [tokens|token]:
      this sentence makes {{ now.trace.source|length }}, and the full stop is one of them.
    ask: The model has a fixed list of {{ now.model.tables.source|length|thousands }} tokens. What will it do with a rare word such as *flamingos*?
    then: {text: We like flamingos., step: 3}
    answer: It spells it with {{ then.trace.source|length - 3 }} shorter pieces that are on the list. A model of whole words could only mark it as unknown.
    checks: ["now.trace.source_tokens == ['We', 'like', 'cats', '.']", "then.trace.source|selectattr('continues')|list", "then.trace.source_tokens[-1] == '.'"]
  - view: {detail: tensors}
    highlight: detail
    say: >-
      Each token's id is its place on the list: *cats* is number {{ now.trace.source[2].id }}.
      The id picks a row of a table, the token's [embedding], which holds {{ now.model.config.source.embedding }} numbers.
    ask: Keras wants the shape (batch, time, features). What is it for this one sentence?
    answer: (1, {{ now.trace.encoder_inputs.shape|join(", ") }}). That is one sentence, one step for each token, and one embedding for each step.
    checks: ["now.trace.source[2].text == 'cats'", "now.trace.encoder_inputs.shape == (4, now.model.config.source.embedding)"]
  - highlight: detail
    say: >-
      Follow the table down to its end. There each step has {{ now.trace.logits.shape[1]|thousands }} [logits], one for every French token.
      Beside each stage stand the lines of Keras that make it.
    checks: ["now.trace.logits.shape[1] == now.model.tables.target|length"]
