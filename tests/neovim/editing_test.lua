local editor = require('editor')
local await, equal = editor.await, editor.equal

local function text()
  return table.concat(vim.fn.getline(1, '$'), '\n')
end

vim.cmd('syntax on')
editor.open('é.mlc', {
  '#@ rank <left>\r',
  '!vars\r',
  'left\r',
  '!path\r',
  '  left≥1 # 😀\r',
  '/* 😀 */ left′=left-1\r',
  '!path\r',
  "left >= 1, left <= 0, left' = left\r",
})
equal(vim.bo.fileformat, 'dos')

vim.lsp.buf.format({ timeout_ms = 120000 })
equal(vim.fn.getline(5, 6), { 'left ≥ 1 # 😀', '/* 😀 */ left′ = left - 1' })

editor.go_to('left′')
vim.lsp.buf.rename('übrig')
await(text, '^#@ rank <übrig>\n!vars\nübrig\n.*%*/ übrig′ = übrig %- 1\n')
editor.go_to('übrig′')
vim.lsp.buf.definition()
await(function()
  return tostring(vim.fn.line('.'))
end, '^3$')
vim.lsp.buf.references()
await(function()
  return tostring(#vim.fn.getqflist())
end, '^9$')
vim.cmd('cclose')

-- The path that cannot run is dimmed, and a quick fix disables it.
await(function()
  return vim.iter(vim.diagnostic.get(0)):map(function(item)
    return item._tags and item._tags.unnecessary and item.lnum + 1 .. '-' .. item.end_lnum + 1
  end):filter(function(lines)
    return lines
  end):join(' ')
end, '^7%-8$')
vim.fn.cursor(7, 1)
editor.quick_fix()
await(text, '\n!ipath\n')

await(function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 5, #'/* 😀 */ ')
  return tokens and tokens[1] and tokens[1].type or ''
end, '^parameter$')

-- The page goes to the system's browser.
local page = ''
vim.ui.open = function(uri)
  page = table.concat(vim.fn.readfile(vim.uri_to_fname(uri)), '\n')
  return vim.system({ 'true' })
end
vim.cmd('Dwindle')
await(editor.signs, '^2:✓$')
vim.cmd('Dwindle page')
await(function()
  return page
end, '<h2>Terminates</h2>.*A sample run')
equal(editor.messages, {})

editor.open('a.c', { 'int größe;', '//@ ltl invariant p:[] AP( größe );', 'int  main(void) {}' })
vim.lsp.buf.format({ timeout_ms = 120000 })
equal(vim.fn.getline(2, 3), { '//@ ltl invariant p: []AP(größe);', 'int  main(void) {}' })
equal(vim.bo.formatexpr, '')
editor.go_to('größe)')
vim.lsp.buf.rename('size')
await(function()
  return table.concat(editor.messages)
end, 'belongs to the C program')
