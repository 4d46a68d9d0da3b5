vim.filetype.add({ extension = { mlc = 'mlc', loop = 'mlc' } })
