-- Proves the two files of the working directory with whatever plugin Neovim has loaded by itself.
local editor = require('editor')

for name, verdict in pairs({ ['down.mlc'] = 'Terminates', ['down.c'] = 'Holds' }) do
  vim.cmd.edit(name)
  editor.await(editor.lenses, 'Prove')
  vim.cmd('Dwindle all')
  editor.await(editor.lenses, verdict)
end
print('\nserver: ' .. vim.lsp.config.dwindle.cmd[1] .. '\n')
