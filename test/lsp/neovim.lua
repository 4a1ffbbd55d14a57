-- Edits as a user would, and prints what Neovim then shows. Columns are bytes, as Neovim has converted them.

local PATIENCE = 120000

local function say(label, text) io.stdout:write(label, ': ', text, '\n') end

local function shown()
  local parts = {}
  for _, d in ipairs(vim.diagnostic.get(0)) do
    local code = d.code or d.user_data.lsp.code
    table.insert(parts, ('%d:%d-%d:%d %s %s'):format(d.lnum + 1, d.col, d.end_lnum + 1, d.end_col, code, d.message))
  end
  return table.concat(parts, '; ')
end

local function after(label, act, wanted)
  act()
  assert(vim.wait(PATIENCE, function() return shown():match(wanted) ~= nil end, 10), label .. ': ' .. shown())
  say(label, shown())
end

local function ask(method, params)
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, PATIENCE)))
  return answer.result
end

local function session()
  after('opened', function() end, '^6:')
  local hover = ask('textDocument/hover', { position = { line = 5, character = 8 } })
  say('hover', (hover.contents.value:gsub('\n', ' ')))

  after('unsaved', function()
    vim.api.nvim_buf_set_lines(0, 0, 0, false, { '# 😀' })
    vim.cmd([[silent %s/points/𝑥éoints/g]])
  end, '^7:4%-7:37')

  local spot = { line = 6, character = 4 }
  local action = ask('textDocument/codeAction', { range = { start = spot, ['end'] = spot }, context = { diagnostics = {} } })[1]
  after('suppressed', function()
    local client = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
    say('action', vim.fn.getline(7))
  end, '^$')

  after('c++', function() vim.cmd('hide edit pairs.cpp') end, '^6:')
  after('configured', function()
    vim.fn.writefile({ 'statements: [{deployment: cpu-only}]' }, '.seamscan.yaml')
  end, '^$')
end

local passed, fault = pcall(session)
if not passed then io.stderr:write(tostring(fault), '\n') end
vim.cmd(passed and 'qall!' or 'cquit!')
