title: Softmax and the decoding loop
steps:
  - view: {model: en-fr, text: We like cats., step: 5}
    highlight: softmax
    say: >-
      The decoder does not pick a word: it scores all {{ now.trace.logits.shape[1]|thousands }} tokens, and the [softmax] makes probabilities of the scores.
      *{{ now.top[0].token.text }}* gets {{ now.top[0].probability|percent }} and *{{ now.top[1].token.text }}* gets {{ now.top[1].probability|percent }}.
      Both can mean *we*.
    checks: ["now.top[:2]|map(attribute='token.text')|list == ['Nous', 'On']"]
  - view: {step: 6}
    highlight: translation
    say: >-
      A loop takes the likeliest token and feeds it back in. So this step reads *{{ now.trace.target_tokens[0] }}*
      and writes *{{ now.trace.target_tokens[1] }}*, the form of the verb that goes with it.
    ask: Force the runner-up, *On*, as the first word. Does the verb stay as it is?
    then: {forced: "92", step: 6}
    answer: 'No: *{{ then.trace.text }}* Each step depends on what was written before it. Click any candidate to force it yourself.'
    checks: ["now.trace.target_tokens[:2] == ['Nous', 'aimons']", "then.trace.target_tokens[:2] == ['On', 'aime']"]
  - view: {step: 5}
    highlight: softmax
    say: >-
      In Keras the decoding loop needs a second model, built from the trained layers.
      The classic slip is to give it a new Dense layer in place of the trained one. The shapes fit, so no error comes.
    ask: Everything else is trained. How bad can it be?
    then: {fresh: true, step: 5}
    answer: >-
      Nonsense. The [entropy] of this step goes from {{ "%.1f"|format(now.trace.entropy[0]) }} to {{ "%.1f"|format(then.trace.entropy[0]) }} bits.
      If your training loss is low and your output looks like this, look for a layer that you made twice.
    checks: ["then.trace.entropy[0] > now.trace.entropy[0] + 2", "'chats' not in then.trace.text"]
