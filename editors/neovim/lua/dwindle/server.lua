-- Finding the server, and talking to it.
local M = {}

local this_file = vim.fn.resolve(vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p'))

-- Of the checkout that holds this plugin, if one does.
M.build_folder = vim.fn.fnamemodify(this_file, ':h:h:h:h:h') .. '/build'

--- The program on PATH, else the one that was installed or built with this plugin.
---@return string
function M.find_program()
  local prefix = this_file:match('^(.*)/share/nvim/site/pack/dwindle/start/dwindle/lua/')
  local own = (prefix or M.build_folder) .. '/bin/dwindle'
  if vim.fn.executable('dwindle') == 0 and vim.fn.executable(own) == 1 then
    return own
  end
  return 'dwindle'
end

---@param message string
function M.warn(message)
  vim.notify('Dwindle: ' .. message, vim.log.levels.WARN)
end

--- The buffer's client. Tells the user if there is none.
---@param bufnr integer
---@return vim.lsp.Client?
function M.client(bufnr)
  local client = vim.lsp.get_clients({ name = 'dwindle', bufnr = bufnr })[1]
  if not client then
    M.warn('no server is attached to this buffer. See :checkhealth dwindle')
  end
  return client
end

--- Sends a request, and shows its error if it fails.
---@param client vim.lsp.Client
---@param bufnr integer
---@param method string
---@param params table
---@param on_result? fun(result: any)
function M.request(client, bufnr, method, params, on_result)
  client:request(method, params, function(err, result)
    if err then
      M.warn(err.message)
    elseif on_result then
      on_result(result)
    end
  end, bufnr)
end

return M
