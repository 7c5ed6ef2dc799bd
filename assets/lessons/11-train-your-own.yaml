title: Train your own
steps:
  - view: {tab: train, task: greetings}
    highlight: controls
    say: >-
      A network starts as random numbers. Press Train, and watch the [loss] fall while noise turns into Spanish.
      Then drag the slider to replay the run.
    ask: It will get all three greetings right. Has it learned Spanish?
    answer: No, it has learned three strings by heart. Press *Translate with it* and type *Good night*. Only unseen pairs can show whether a model has learned a rule.
  - view: {task: dates}
    highlight: controls
    say: >-
      These pairs are dates, and some are kept aside for [validation]. Train once as it is, and once without attention.
      The earlier run stays in the charts, to compare.
    checks: [now.view.attention]
  - view: {task: own}
    highlight: controls
    say: >-
      Nothing in the network knows about languages: it maps one sequence to another.
      The same design turns articles into summaries, sound into text, and last week's weather into a forecast.
      Paste pairs of your own, such as sentences and their short summaries.
