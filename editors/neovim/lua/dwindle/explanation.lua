-- A result's explanation in a split, and its counterexample in the quickfix list.
local server = require('dwindle.server')

local M = {}

---@class dwindle.Explanation
---@field title string
---@field markdown string
---@field steps lsp.DiagnosticRelatedInformation[]

local BUFFER_NAME = 'dwindle://explanation'
-- A window at least this wide is split side by side.
local WIDE_WINDOW = 160

---@param method string
---@param bufnr integer
---@param position? lsp.Position
---@param use fun(result: any, encoding: string)
local function fetch(method, bufnr, position, use)
  local client = server.client(bufnr)
  if client then
    local params = { textDocument = { uri = vim.uri_from_bufnr(bufnr) }, position = position }
    server.request(client, bufnr, method, params, function(result)
      use(result, client.offset_encoding)
    end)
  end
end

---@param explanation dwindle.Explanation
---@param encoding string
local function fill_quickfix(explanation, encoding)
  local items = {}
  -- One at a time, because locations_to_items sorts by place.
  for _, step in ipairs(explanation.steps) do
    local item = vim.lsp.util.locations_to_items({ step.location }, encoding)[1]
    local fields = { filename = item.filename, lnum = item.lnum, col = item.col }
    table.insert(items, vim.tbl_extend('error', fields, { text = step.message }))
  end
  local is_ours = vim.fn.getqflist({ context = 0 }).context == 'dwindle'
  local list = { title = explanation.title, items = items, context = 'dwindle' }
  vim.fn.setqflist({}, is_ours and 'r' or ' ', list)
end

---@return integer bufnr
local function explanation_buffer()
  local bufnr = vim.fn.bufadd(BUFFER_NAME)
  vim.bo[bufnr].buftype = 'nofile'
  vim.bo[bufnr].bufhidden = 'wipe'
  vim.bo[bufnr].swapfile = false
  vim.fn.bufload(bufnr)
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = bufnr, desc = 'Close the explanation' })
  return bufnr
end

---@param markdown string
local function show_split(markdown)
  local bufnr = explanation_buffer()
  vim.bo[bufnr].modifiable = true
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, false, vim.split(vim.trim(markdown), '\n'))
  vim.bo[bufnr].modifiable = false
  if vim.fn.bufwinid(bufnr) == -1 then
    local side = vim.api.nvim_win_get_width(0) >= WIDE_WINDOW and 'right' or 'below'
    local window = vim.api.nvim_open_win(bufnr, false, { split = side, win = 0 })
    vim.bo[bufnr].filetype = 'markdown'
    vim.wo[window][0].wrap = true
    vim.wo[window][0].linebreak = true
    vim.wo[window][0].conceallevel = 2
  end
end

--- Opens the explanation of the goal at `position`, or of the whole file.
---@param bufnr integer
---@param position? lsp.Position
function M.open(bufnr, position)
  fetch('dwindle/explanation', bufnr, position, function(explanation, encoding)
    if #explanation.steps > 0 then
      fill_quickfix(explanation, encoding)
    end
    show_split(explanation.markdown)
  end)
end

--- Opens the counterexample of the goal at `position` in the quickfix window.
---@param bufnr integer
---@param position? lsp.Position
function M.trace(bufnr, position)
  fetch('dwindle/explanation', bufnr, position, function(explanation, encoding)
    if #explanation.steps == 0 then
      return server.warn('there is no counterexample here: ' .. explanation.title)
    end
    fill_quickfix(explanation, encoding)
    vim.cmd('botright copen')
  end)
end

--- Opens the table of the classes of ranking functions, once the server has worked it out.
---@param bufnr integer
function M.compare(bufnr)
  fetch('dwindle/comparison', bufnr, nil, function(comparison)
    show_split(comparison.markdown)
  end)
end

--- Puts the result at `position` into the unnamed register, and the clipboard if there is one.
---@param bufnr integer
---@param position? lsp.Position
function M.yank_latex(bufnr, position)
  fetch('dwindle/latex', bufnr, position, function(result)
    vim.fn.setreg('"', result.latex, 'l')
    if vim.fn.has('clipboard') == 1 then
      vim.fn.setreg('+', result.latex, 'l')
    end
    vim.notify('Dwindle: copied the result as LaTeX')
  end)
end

return M
