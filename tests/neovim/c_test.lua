local editor = require('editor')
local await, equal = editor.await, editor.equal

vim.cmd('syntax on')
vim.fn.writefile({ '#define STEP 1' }, vim.fs.joinpath(vim.env.XDG_DATA_HOME, 'step.h'))
editor.open('pump.c', {
  '#include "step.h"',
  'int pending;',
  '//@ ltl invariant served: [](AP(pending == (1)) ==> <>AP(pending == 0));',
  'int main(void) {',
  '  int X = 0; // ltl U',
  '  for (int i = 0; i < 9; i += STEP) {}',
  '  pending = 1;',
  '  while (pending) {',
  '    X = 1 - X;',
  '  }',
  '}',
})

-- A formula is highlighted with Vim's syntax, and with tree-sitter.
editor.assert_groups({
  ['ltl invariant'] = 'ltlKeyword',
  ['served'] = 'ltlName',
  ['==>'] = 'ltlOperator',
  ['<>'] = 'ltlOperator',
  ['X = 0'] = '',
  ['ltl U'] = 'cCommentL',
  ['while'] = 'cRepeat',
})
local parser = vim.fs.dirname(vim.env.DWINDLE) .. '/../parser/ltl.so'
vim.treesitter.language.add('ltl', { path = parser })
vim.treesitter.start()
vim.treesitter.get_parser():parse(true)
editor.go_to('<>')
assert(vim.list_contains(vim.treesitter.get_captures_at_cursor(), 'keyword.operator'))

await(editor.lenses, '^1: Prove all.*\n3: Prove property\n6: Prove term.*\n8: Prove term')

-- The text shows a wrong operator at once, and the compiler a wrong name.
for right, wrong in pairs({ ['==>'] = '->', ['pending == 0'] = 'pendng == 0' }) do
  local line = vim.fn.getline(3)
  editor.replace(right, wrong)
  await(editor.squiggles, '^%[' .. vim.pesc(wrong:match('%S+')) .. '%]$')
  editor.quick_fix()
  await(editor.squiggles, '^$')
  equal(vim.fn.getline(3), line)
end
vim.lsp.buf.hover()
await(editor.other_windows, 'eventually')
editor.close_other_windows()

vim.cmd('Dwindle all')
await(editor.signs, '^3:✗ 6:✓ 8:✗$')
await(editor.lenses, '^1: 1 of 2 loops terminate.*\n3: ✗ Violated.*\n6: ✓ Term.*\n8: ✗ Does not')

-- The explanation opens in a split, and the counterexample is in the quickfix list.
editor.go_to('served')
vim.cmd('Dwindle explain')
await(editor.other_windows, 'The property `served`.*Violated')
editor.close_other_windows()
editor.go_to('X = 1')
vim.cmd('Dwindle trace')
await(function()
  return vim.bo.buftype .. vim.fn.getqflist({ title = 0 }).title
end, '^quickfixDoes not terminate')
vim.cmd('cclose')
vim.cmd('silent clast')
assert(vim.fn.expand('%:t') == 'pump.c' and vim.fn.line('.') >= 8)

editor.replace('X = 1 - X', 'pending = 0')
await(editor.signs, '^3:~ 6:%S+ 8:~$')
vim.cmd('Dwindle all')
await(editor.signs, '^3:✓ 6:✓ 8:✓$')
await(editor.lenses, '^1: 2 of 2 loops terminate\n3: ✓ Holds')

-- A verdict says that it lacks a header's unsaved text, and saving that outdates it.
vim.cmd.split(vim.fs.joinpath(vim.env.XDG_DATA_HOME, 'step.h'))
editor.replace('STEP 1', 'STEP 0')
vim.cmd.wincmd('p')
await(editor.lenses, '6: ✓ Terminates, without the unsaved changes to step.h')
vim.cmd.wincmd('p')
vim.cmd('silent wq')
await(editor.signs, '^3:~ 6:~')
equal(editor.messages, {})
