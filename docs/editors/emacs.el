;; For init.el; then M-x eglot. Eglot runs one server for a buffer, so this one takes the place of any other.
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((python-mode python-ts-mode c-mode c++-mode c++-ts-mode cuda-mode) . ("seamscan" "lsp"))))
