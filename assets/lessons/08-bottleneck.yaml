title: The bottleneck, and 2014
steps:
  - view: {model: en-fr-lstm, text: We like cats., step: 1}
    highlight: translation
    say: >-
      In 2014 Sutskever, Vinyals and Le put four stacked [LSTMs|lstm] on each side of one context vector, and fed in the source backwards.
      They reached a [BLEU] of 34.8 on WMT'14 English to French, against 33.3 for phrase-based translation, and 36.5 by re-ranking its candidates.
      This is their design in small, and so it starts at the full stop.
    checks: ["now.model.config.units|length == 4", "now.trace.source_tokens[now.trace.reading_order[0]] == '.'"]
  - view: {detail: card}
    highlight: detail
    say: >-
      It scores {{ "%.1f"|format(now.model.card.scores.test.bleu) }}. That does not beat them: its test sentences are short and plain, theirs were news.
      BLEU can only be compared on the same test set.
    ask: Every sentence must fit into the same {{ now.trace.context|length|thousands }} numbers. What happens to the score as sentences grow?
    answer: >-
      {% set ours, theirs = now.model.card.scores.test.by_length, load("en-fr").card.scores.test.by_length %}
      It falls, from {{ "%.0f"|format(ours[1].bleu) }} at {{ ours[1].source_words }} words to {{ "%.0f"|format(ours[4].bleu) }} at {{ ours[4].source_words }}, where the model with attention has {{ "%.0f"|format(theirs[4].bleu) }}.
      But long sentences were also rare in training, so this alone does not prove a bottleneck.
    checks: ["now.model.card.scores.test.bleu > 36.5", "now.model.card.scores.test.by_length[4].bleu < now.model.card.scores.test.by_length[1].bleu - 5", "load('en-fr').card.scores.test.by_length[4].bleu > now.model.card.scores.test.by_length[4].bleu"]
  - view: {tab: compare, compare: claims, detail: ""}
    highlight: bottleneck
    say: >-
      {% set found = experiment("bottleneck") %}
      So here every length gets about as many training pairs. At 17-20 words, a state of 16 units gets {{ found.mean("16 units", "17-20")|percent }} of the words right,
      one of 96 gets {{ found.mean("96 units", "17-20")|percent }}, and the same with attention {{ found.mean("96 units, attention", "17-20")|percent }}.
      The 2014 model had no trouble with long sentences, but its state was far larger.
    checks: ["experiment('bottleneck').mean('16 units', '17-20') < experiment('bottleneck').mean('96 units', '17-20') < experiment('bottleneck').mean('96 units, attention', '17-20')"]
  - highlight: reversal
    say: Read backwards, the source's first word is the last thing that the encoder sees, just before the decoder needs it.
    ask: The words are no closer on average. Can that help?
    answer: >-
      {% set found = experiment("reversal") %}
      It does: {{ found.mean("reversed", none, "exact_match")|percent }} of sentences are exact, against {{ found.mean("forward", none, "exact_match")|percent }} after the same number of steps.
      A few short links give training somewhere to start.
    checks: ["experiment('reversal').mean('reversed', none, 'exact_match') > experiment('reversal').mean('forward', none, 'exact_match')"]
  - highlight: cells
    say: >-
      {% set found = experiment("cells-gap") %}
      A simple RNN rewrites its whole state at every step, while [gates|gate] let a cell keep what it has.
      Across a gap of words that do not matter, the simple RNN recalls {{ found.mean("simple RNN")|percent }} of those that do, the GRU {{ found.mean("GRU")|percent }} and the LSTM {{ found.mean("LSTM")|percent }}.
    ask: And when every word matters, so that there is nothing to ignore?
    answer: >-
      {% set found = experiment("cells") %}
      Then the simple RNN wins here, with {{ found.mean("simple RNN")|percent }} of the words to the LSTM's {{ found.mean("LSTM")|percent }}. A textbook's claim holds for some tasks, not for all.
    checks:
      - "experiment('cells-gap').mean('simple RNN') + 0.3 < [experiment('cells-gap').mean('GRU'), experiment('cells-gap').mean('LSTM')]|min"
      - "experiment('cells').mean('simple RNN') > [experiment('cells').mean('GRU'), experiment('cells').mean('LSTM')]|max"
