title: A memory of two numbers
steps:
  - view: {model: tiny-gru, text: We like cats, step: 1}
    highlight: trajectory
    say: >-
      This network's whole memory, its [hidden state], is two numbers, so the chart shows it just as it is.
      It starts at (0, 0). Reading *We* moves it to ({{ now.trace.encoder_states[0].tolist()|map("signed")|join(", ") }}).
    checks: ["now.trace.history('encoder')[0].tolist() == [0, 0]", "now.trace.encoder_states.shape == (3, 2)"]
  - view: {step: 3}
    highlight: trajectory
    say: >-
      Each word moves the state on from where it was. After *cats* it is at ({{ now.trace.context.tolist()|map("signed")|join(", ") }}),
      and nothing else of the sentence is kept.
    ask: '*They like cats* ends in the same two words. Will it end at the same point?'
    then: {text: They like cats, step: 3}
    answer: No, it ends at ({{ then.trace.context.tolist()|map("signed")|join(", ") }}). The state still carries the first word, or the translation could not start with *{{ then.trace.target_tokens[0] }}*.
    checks: ["(now.trace.context - then.trace.context).tolist()|map('abs')|max > 0.1", "then.trace.text == 'Ils aiment les chats'"]
  - view: {step: 2, detail: cell}
    highlight: detail
    say: >-
      Here is every sum of the step that reads *like*. In this [GRU], the update [gate] says how much of the old state to keep:
      {{ gates(now.trace, "encoder").loc[1]["update"].tolist()|map("percent")|join(" and ") }} for the two units.
      Check one line on paper.
    checks: ["now.trace.source_tokens[now.view.step - 1] == 'like'", "(gates(now.trace, 'encoder').loc[1]['h'].values - now.trace.encoder_states[1]).tolist()|map('abs')|max < 1e-5"]
