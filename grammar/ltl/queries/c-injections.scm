; extends

; For the C grammar: parses the annotation comments that hold a property as `ltl`.
; The pattern keeps to what Rust's and Vim's regular expressions have in common.
((comment) @injection.content
  (#match? @injection.content "^/[/*][@](.|\n)*ltl[ \t]+invariant")
  (#set! injection.language "ltl"))
