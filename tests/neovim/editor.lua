-- What the tests do in the editor, and what they see there.
local M = { messages = {} }

local PATIENCE_MS = 120000 -- only a failing test waits this long

vim.notify = function(message)
  table.insert(M.messages, message)
end

function M.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

--- Waits until the text that `look` returns matches the pattern.
function M.await(look, pattern)
  local seen
  local function matches()
    seen = look()
    return seen:find(pattern) ~= nil
  end
  if not vim.wait(tonumber(vim.env.PATIENCE_MS) or PATIENCE_MS, matches, 10) then
    error(('expected %q, got %q; %s'):format(pattern, seen, vim.inspect(M.messages)), 2)
  end
end

function M.open(name, lines)
  local path = vim.fs.joinpath(vim.env.XDG_DATA_HOME, name)
  vim.fn.writefile(lines, path)
  vim.cmd.edit(vim.fn.fnameescape(path))
  M.await(function()
    return tostring(#vim.lsp.get_clients({ name = 'dwindle', bufnr = 0 }))
  end, '1')
end

function M.go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'cW') > 0, text)
end

function M.replace(old, new)
  M.go_to(old)
  local row, column = vim.fn.line('.') - 1, vim.fn.col('.') - 1
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, vim.split(new, '\n'))
  vim.api.nvim_exec_autocmds('TextChanged', { buffer = 0 }) -- a script never reaches the main loop
end

--- The lenses that Neovim holds, one on each line: "2: Prove termination".
function M.lenses()
  local lines = {}
  for _, item in ipairs(vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)) do
    local lens = item.lens or item
    table.insert(lines, ('%d: %s'):format(lens.range.start.line + 1, lens.command.title))
  end
  table.sort(lines)
  return table.concat(lines, '\n')
end

--- As "3:✓".
function M.signs()
  local namespace = vim.api.nvim_create_namespace('dwindle.goals')
  local marks = vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
  return vim.iter(marks):map(function(mark)
    return ('%d:%s'):format(mark[2] + 1, vim.trim(mark[4].sign_text))
  end):join(' ')
end

--- The text under each error's squiggle, in brackets.
function M.squiggles()
  local errors = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
  return vim.iter(errors):map(function(item)
    return '[' .. vim.fn.getline(item.lnum + 1):sub(item.col + 1, item.end_col) .. ']'
  end):join('')
end

--- The text of the other windows, floating or not.
function M.other_windows()
  local lines = {}
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if window ~= vim.api.nvim_get_current_win() then
      vim.list_extend(lines, vim.fn.getbufline(vim.api.nvim_win_get_buf(window), 1, '$'))
    end
  end
  return table.concat(lines, '\n')
end

function M.close_other_windows()
  vim.cmd('fclose!')
  vim.cmd('silent only')
end

--- Applies the first quick fix at the cursor.
function M.quick_fix()
  vim.ui.select = function(items, _, choose)
    choose(items[1])
  end
  vim.lsp.buf.code_action({ context = { only = { 'quickfix' } } })
end

--- Checks the syntax group of the first character of each text.
function M.assert_groups(groups)
  for text, group in pairs(groups) do
    M.go_to(text)
    local id = vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1)
    M.equal({ text, vim.fn.synIDattr(id, 'name') }, { text, group })
  end
end

return M
