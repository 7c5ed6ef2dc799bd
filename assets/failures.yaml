- kind: Repetition
  text: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday and Sunday.
  better: Lundi, mardi, mercredi, jeudi, vendredi, samedi et dimanche.
  why: >-
    Nothing records which source words are already translated. The days have similar embeddings, so the decoder
    loses its place among them and writes the same one again.
  shows: samedi.*?(samedi)
- kind: Omission
  text: My brother bought three green apples, two old books and a small black dog yesterday.
  better: Mon frère a acheté trois pommes vertes, deux vieux livres et un petit chien noir hier.
  why: >-
    The books (livres) are gone, and the sentence reads on as if whole. Each step only picks a likely next token;
    nothing checks that every source word was used.
  shows: ^(?!.*livres).* (et)\b
- kind: Idiom
  text: He kicked the bucket.
  better: Il a cassé sa pipe.
  why: >-
    It writes of a real bucket (seau). The meaning of an idiom is not in its words, so it must be learned whole,
    from examples of that very idiom.
  shows: (frappé).*seau
- kind: Names
  text: Margaret lives in Edinburgh.
  better: Margaret vit à Édimbourg.
  why: >-
    A rare name is cut into pieces, and the network cannot copy. It translates the pieces as the common words that
    start with them, here "margarine".
  shows: (La margarine)
- kind: Gender
  text: I am a mother and I am proud.
  better: Je suis mère et je suis fière.
  why: >-
    A mother is "fière", but it writes the masculine "fier". The English "I am proud" shows no gender, and the
    decoder overlooks the clue a few words back.
  shows: (fier)\b
