/**
 * VS Code takes a language's formatting, semantic tokens and folds from one provider. In C the
 * server has them only for `ltl` comments, so there it must not compete with clangd.
 */
import type { LanguageClient, ServerCapabilities, StaticFeature } from 'vscode-languageclient/node';

export function loopFilesOnly(client: LanguageClient): StaticFeature {
  let offered: ServerCapabilities = {};
  return {
    preInitialize(capabilities) {
      offered = { ...capabilities };
      delete capabilities.documentFormattingProvider;
      delete capabilities.documentRangeFormattingProvider;
      delete capabilities.foldingRangeProvider;
      delete capabilities.semanticTokensProvider;
    },
    initialize(_, selector = []) {
      const loopFiles = selector.filter(
        (each) => typeof each !== 'string' && each.language === 'mlc',
      );
      client.getFeature('textDocument/formatting').initialize(offered, loopFiles);
      client.getFeature('textDocument/rangeFormatting').initialize(offered, loopFiles);
      client.getFeature('textDocument/foldingRange').initialize(offered, loopFiles);
      client.getFeature('textDocument/semanticTokens').initialize(offered, loopFiles);
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: 'static' }),
    clear: () => undefined,
  };
}
