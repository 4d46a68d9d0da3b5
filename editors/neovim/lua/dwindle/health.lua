-- :checkhealth dwindle
local M = {}

local VERSION_TIMEOUT_MS = 5000

---@param command string[]|function
local function check_program(command)
  if type(command) ~= 'table' then
    return vim.health.info('A function of your own starts the server.')
  end
  local program = command[1]
  if vim.fn.executable(program) == 0 then
    return vim.health.error(('The program "%s" is not found.'):format(program), {
      'Run ./dev build or ./dev install in the Dwindle checkout.',
      "Or name it: vim.lsp.config('dwindle', { cmd = { '/path/to/dwindle', 'lsp' } })",
    })
  end
  local run = vim.system({ program, '--version' }, { text = true }):wait(VERSION_TIMEOUT_MS)
  if run.code == 0 then
    vim.health.ok(('%s, at %s'):format(vim.trim(run.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('"%s --version" failed: %s'):format(program, vim.trim(run.stderr or '')))
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = 'dwindle' })
  if #clients == 0 then
    vim.health.info('No server is running. One starts with the first loop file or C file.')
  end
  for _, client in ipairs(clients) do
    local count = vim.tbl_count(client.attached_buffers)
    vim.health.ok(('The server is attached to %d buffer(s).'):format(count))
  end
end

function M.check()
  vim.health.start('Dwindle')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed.')
  end
  check_program(vim.lsp.config.dwindle.cmd)
  check_clients()
end

return M
