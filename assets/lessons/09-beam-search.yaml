title: Beam search
steps:
  - view: {model: en-fr, text: "I used to wear glasses."}
    highlight: softmax
    say: So far the loop was [greedy]. It took the likeliest token at every step, and here that gives *{{ now.trace.text }}*
    ask: Is a sentence made of the likeliest tokens also the likeliest sentence?
    then: {method: beam, detail: search}
    answer: >-
      Not always. It has a probability of {{ now.trace.log_probability|from_log }}, and *{{ then.trace.text }}* has {{ then.trace.log_probability|from_log }}.
      A good start can lead to a poor end.
    checks: [then.trace.log_probability > now.trace.log_probability]
  - view: {method: beam, detail: search}
    highlight: detail
    say: >-
      A [beam] of {{ now.view.width }} keeps that many beginnings alive, extends each, and prunes all but the best.
      This one pruned {{ now.trace.search_tree|selectattr("fate", "eq", "pruned")|list|length }} branches and finished {{ hypotheses(now.trace)|length }} sentences.
      Click one to load it into the panels.
    checks: ["hypotheses(now.trace)|length == now.view.width"]
  - view: {method: sample, temperature: 0.5}
    highlight: detail
    say: Sampling rolls dice instead, weighted by the softmax. At this low [temperature] the favourites mostly win, and it writes *{{ now.trace.text }}*
    ask: What will a temperature of 3 do?
    then: {temperature: 3}
    answer: It flattens the softmax, so thousands of unlikely tokens together outweigh the good ones. The model itself gives the result a probability of {{ then.trace.log_probability|from_log }}.
    checks: [then.trace.log_probability < now.trace.log_probability - 20]
