local editor = require('editor')
local await, equal = editor.await, editor.equal

vim.cmd('syntax on')
editor.open('b é+.mlc', {
  '# é😀',
  '!vars',
  'left',
  '!path',
  'left ≥ 1',
  "left' = /* 😀 */ left - 1",
  '!ipath',
  'left <= 7',
})

-- Highlighting needs nothing installed.
equal(vim.bo.filetype, 'mlc')
editor.assert_groups({
  ['# é'] = 'mlcComment',
  ['/*'] = 'mlcComment',
  ['!vars'] = 'mlcSection',
  ["left'"] = 'mlcPrimed',
  ['≥'] = 'mlcOperator',
  ['1'] = 'mlcNumber',
  ['<= 7'] = 'mlcDisabled',
})

-- A typo gets a squiggle and a fix.
await(editor.lenses, '^2: Prove termination$')
editor.replace('left - 1', 'lefft - 1')
await(editor.squiggles, '^%[lefft%]$')
editor.quick_fix()
await(editor.squiggles, '^$')
equal(vim.fn.getline(6), "left' = /* 😀 */ left - 1")

-- After those edits, the lens still shows the result; so do the sign and the hover.
editor.go_to('!vars')
vim.lsp.codelens.run()
await(editor.lenses, '^2: ✓ Terminates.*left')
await(editor.signs, '^2:✓$')
equal(require('dwindle').status(), '✓1')
vim.lsp.buf.hover()
await(editor.other_windows, 'Terminates.*left')
editor.close_other_windows()

-- The lens of a result opens a split, and the cursor stays.
vim.lsp.codelens.run()
await(editor.other_windows, 'The loop at line 2.*Terminates')
equal(vim.bo.filetype, 'mlc')
editor.close_other_windows()

-- A comment keeps the result; a change outdates it.
editor.replace('# é', '# one more line\n# é')
await(editor.lenses, '^3: ✓ Terminates')
editor.replace('- 1', '+ 1')
await(editor.lenses, '^3: Prove termination.*outdated')
await(editor.signs, '^3:~$')
vim.cmd('Dwindle')
await(editor.lenses, '^3: ✗ Does not terminate')

-- Settings reach the server.
local client = vim.lsp.get_clients({ name = 'dwindle' })[1]
client.settings = { dwindle = { algorithm = 'linear', max_depth = 3 } }
client:notify('workspace/didChangeConfiguration', { settings = vim.NIL })
await(editor.signs, '^3:~$')
vim.cmd('Dwindle all')
await(editor.lenses, '^3: ∅ No linear ranking function')
equal(editor.messages, {})

vim.cmd('Dwindle nonsense')
assert(editor.messages[1]:find('all, annotate, assume, cancel, compare, explain'))
equal(vim.fn.getcompletion('Dwindle ex', 'cmdline'), { 'explain' })

vim.cmd('help :Dwindle')
equal(vim.fn.expand('%:t'), 'dwindle.txt')
vim.cmd('checkhealth dwindle')
await(function()
  return table.concat(vim.fn.getline(1, '$'), '\n')
end, 'OK dwindle %d.*OK The server is attached')
