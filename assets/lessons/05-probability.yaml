title: The probability of a sentence
steps:
  - view: {model: en-fr, text: I love you., detail: score, candidates: "Je t'aime.\nJe te déteste.\nAime je te."}
    highlight: detail
    say: >-
      Multiply each token's probability, given those before it, and you have the probability of a whole translation.
      *Je t'aime* gets {{ now.score("Je t'aime.").log_probability|from_log }}.
      *Je te déteste* is good French for *I hate you*, and gets {{ now.score("Je te déteste.").log_probability|from_log }}.
    checks: ["now.score(\"Je t'aime.\").log_probability > now.score('Je te déteste.').log_probability + 3"]
  - view: {text: "Do wolves like cheese?", candidates: "Les loups aiment-ils le fromage ?", n: 3}
    highlight: detail
    say: >-
      Before networks, such probabilities came from counting. An [n-gram] model with n = 3 looks up how often each token
      followed the two before it.
    ask: This sentence is correct French, but new. What probability does counting give it?
    answer: >-
      Zero. {{ now.counted(now.view.candidates)|rejectattr("together")|list|length }} of its runs of three tokens were never seen, and one zero wipes out a product.
      The network gives it {{ now.score(now.view.candidates).log_probability|from_log }}, since it has learned which words are alike.
    checks: ["now.counted(now.view.candidates)|rejectattr('together')|list|length > 1", "now.score(now.view.candidates).log_probability > -10"]
  - view: {smoothed: true}
    highlight: detail
    say: >-
      Smoothing adds 1 to every count, and the zeros go. But all unseen tokens now tie, whether they make sense or not.
      And no n-gram remembers a word more than n − 1 places back.
    checks: ["now.counted(now.view.candidates)|map(attribute='probability')|min > 0"]
