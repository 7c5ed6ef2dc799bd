title: One-hot and embeddings
steps:
  - view: {tab: words, model: course-gru-onehot, words: apple pear truck}
    highlight: main
    say: This model reads each word as a [one-hot] vector, with a 1 in the word's own place and 0 in all the others. The [cosine] measures how alike two vectors are.
    ask: Which is nearer to *apple* here, *pear* or *truck*?
    answer: Neither. Both cosines are exactly {{ "%g"|format(now.model.similarity("apple", "pear")) }}, so what the model learns about apples tells it nothing about pears.
    checks: ["now.model.similarity('apple', 'pear') == now.model.similarity('apple', 'truck') == 0"]
  - view: {model: en-fr, words: cat dog window}
    highlight: main
    say: >-
      An [embedding] is a short vector that training shapes, and words that are used alike end up close.
      Here *cat* and *dog* have a cosine of {{ now.model.similarity("cat", "dog")|signed }}, and *cat* and *window* of {{ now.model.similarity("cat", "window")|signed }}.
      Compare both with the range of [random pairs].
    ask: What about the opposites *hot* and *cold*? Close, or far apart?
    then: {words: hot cold window}
    answer: Close, at {{ now.model.similarity("hot", "cold")|signed }}. They fit into the same sentences, and that is what an embedding records.
    checks: ["now.model.similarity('cat', 'dog') > now.model.similarity('cat', 'window') + 0.2", "now.model.similarity('hot', 'cold') > now.model.similarity('hot', 'window') + 0.2"]
  - view: {side: target, words: chat chien fenêtre}
    highlight: main
    say: >-
      The decoder has a table of its own, in which *chat* and *chien* have {{ now.model.similarity("chat", "chien", "target")|signed }}.
      The two tables are separate spaces, so *cat* and *chat* have no cosine at all.
    checks: ["now.model.similarity('chat', 'chien', 'target') > now.model.similarity('chat', 'fenêtre', 'target')"]
