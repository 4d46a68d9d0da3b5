["!vars" "!pvars" "!path" "!ipath"] @keyword
[(setting) (rank_keyword)] @attribute
(comment) @comment
(name) @variable
(number) @number

[
  (less) (at_most) (equal) (at_least) (greater) (not_equal)
  (plus) (minus) (times) (divide)
] @operator

["(" ")" "⟨" "⟩"] @punctuation.bracket
"," @punctuation.delimiter
