-- For init.lua. The server finds each file's project by itself.
local server = { name = 'seamscan', cmd = { 'seamscan', 'lsp' }, filetypes = { 'python', 'c', 'cpp', 'cuda' } }

if vim.lsp.enable then -- 0.11 and later
  vim.lsp.config('seamscan', server)
  vim.lsp.enable('seamscan')
else
  local client
  vim.api.nvim_create_autocmd('FileType', {
    pattern = server.filetypes,
    callback = function(event)
      client = client or vim.lsp.start_client(server)
      vim.lsp.buf_attach_client(event.buf, client)
    end,
  })
end
