local editor = require('editor')
local await, equal = editor.await, editor.equal

editor.open('spin.c', {
  'void spin(int step) {',
  '  for (int i = 0; i < 9; i += step & 1) {}',
  '}',
})
vim.cmd('silent write')
vim.cmd('Dwindle all')
await(editor.signs, '^2:✗$')
editor.go_to('for')

vim.ui.select = function(items, _, choose)
  choose(vim.iter(items):find(function(item)
    return item.action.title == 'Write a reproducer'
  end))
end
for _, ask in ipairs({ 'normal gra', 'Dwindle reproduce' }) do
  vim.cmd(ask)
  await(editor.other_windows, "^/%* Dwindle's reproducer for .*spin%.c:2%..*int step = 0;")
  equal(vim.fn.expand('%:t'), 'spin.c')
  editor.close_other_windows()
end
equal(editor.messages, {})
