local editor = require('editor')
local await, equal = editor.await, editor.equal

editor.open('uart.c', {
  'int ready(void);',
  'static char buffer[4];',
  'void await_line(void) { while (!ready()) {} }',
  'void clear(void) { for (int i = 0; i <= 4; i++)',
  '  buffer[i] = 0; }',
})
vim.cmd('Dwindle all')
await(editor.signs, '^3:%? 4:✗$')
await(editor.lenses, '3: %? Hangs if ready%(%) keeps returning 0\n4: ✗ Leaves buffer at i = 4')

-- A conditional run can be stepped through, and an undefined step comes first.
for text, title in pairs({ ['while'] = 'Hangs if', ['for'] = 'Leaves' }) do
  editor.go_to(text)
  vim.cmd('Dwindle trace')
  await(function()
    return vim.bo.buftype .. vim.fn.getqflist({ title = 0 }).title
  end, '^quickfix' .. title)
  equal(text == 'for', vim.fn.getqflist()[1].lnum == 5)
  vim.cmd('cclose')
end
equal(editor.messages, {})
