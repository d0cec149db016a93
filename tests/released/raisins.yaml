# A decision tree, as rules, as Prolog and as a dialogue:
#     workings consult raisins.yaml
# To use a tree that you fitted, put `sklearn: |` and the output of export_text in place of `tree`.
title: Which variety of raisin?

statement: |
  Kecimen and Besni are two varieties of raisin grown in Turkey. The decision tree below tells them apart from
  measurements of one raisin's photograph. The measurements are those of the UCI Raisin data set (Cinar, Koklu
  and Tasdemir, 2020; CC BY 4.0).

assumptions:
  - The handout's figure was lost, so the tree is assumed. Its thresholds are those that published solutions share.

problem:
  kind: decision_tree
  target: Variety
  attributes:                   # optional; the dialogue shows these and holds typed values to them
    MajorAxisLength: {about: the raisin's greatest length, unit: px, min: 0}
    Perimeter: {about: the length of its outline, unit: px, min: 0}
    Extent: {about: its area over that of the box around it, min: 0, max: 1}
    Area: {about: the number of pixels that it covers, unit: px, min: 0}
    Eccentricity: {about: "0 for a circle, and near 1 for a long thin shape", min: 0, max: 1}
  tree:
    if: MajorAxisLength <= 422.279133
    then:
      if: Perimeter <= 1006.375
      then: Kecimen
      else:
        if: Extent <= 0.7476
        then:
          if: Perimeter <= 1122.831
          then:
            if: Area <= 62835
            then:
              if: Extent <= 0.701678
              then:
                if: Extent <= 0.666255
                then: Besni
                else: Kecimen
              else: Besni
            else: Kecimen
          else:
            if: Extent <= 0.671309
            then: Besni
            else:
              if: Eccentricity <= 0.75951
              then: Besni
              else: Kecimen
        else: Kecimen
    else: Besni

questions:
  a:
    ask: rules
    points: 14
    prompt: |
      Derive the tree's if-then rules. Write them as a Prolog program that takes the measurements and names the
      variety, and that can be run as an interactive expert system.
  b:
    ask: classify               # `csv: FILE` in place of `values` classifies a whole table
    values: {MajorAxisLength: 395.5, Perimeter: 1050, Extent: 0.69, Area: 61200}
    points: 6
    expect: {class: Kecimen, rule: 3}
