" Highlighting of loop files. It needs no tree-sitter parser.
if exists('b:current_syntax')
  finish
endif
scriptencoding utf-8

syntax match mlcNumber /\d\+\%(\.\d*\)\=\|\.\d\+/
syntax match mlcName /[A-Za-z_$][0-9A-Za-z_$]*/
syntax match mlcPrimed /[A-Za-z_$][0-9A-Za-z_$]*['′]\+/
syntax match mlcOperator /[-+*/<>=≤≥−]/
syntax match mlcSection /!\%(vars\|pvars\|path\)\>/
syntax region mlcDisabled start=/!ipath\>/ end=/\ze!\%(vars\|pvars\|path\)\>/ contains=mlcComment,mlcSetting
syntax match mlcComment +\%(#\|//\).*+ contains=@Spell
syntax region mlcComment start=+/\*+ end=+\*/+ contains=@Spell
syntax match mlcSetting /#@.*/
syntax sync minlines=500

highlight default link mlcNumber Number
highlight default link mlcPrimed Identifier
highlight default link mlcOperator Operator
highlight default link mlcSection Keyword
highlight default link mlcDisabled Comment
highlight default link mlcComment Comment
highlight default link mlcSetting Special
if has('nvim')
  highlight default link @lsp.type.parameter.mlc mlcPrimed
endif

let b:current_syntax = 'mlc'
