# Checks that the contract cannot fork, and searches for inputs that make it.
#
# The checker, evernode-mcp-kernel, is not on the npm registry, where the name evernode-mcp is
# another product's. Run `npm pack` in your copy of it, and then either:
#   - commit the .tgz file to .github/ here, or
#   - put the file on a server, and set the repository variable EVERNODE_MCP_PACKAGE to its URL.
name: Consensus

on: [push, pull_request]

permissions:
  contents: read

jobs:
  consensus:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install the checker
        env:
          PACKAGE: ${{ vars.EVERNODE_MCP_PACKAGE }}
        run: |
          for tarball in "$PWD"/.github/evernode-mcp-kernel-*.tgz; do
            if [ -f "$tarball" ]; then PACKAGE="$tarball"; fi
          done
          case "$PACKAGE" in
            /*.tgz | https://*.tgz) ;;
            *)
              echo "::error::Commit evernode-mcp-kernel-VERSION.tgz to .github/, or set the repository variable EVERNODE_MCP_PACKAGE to its https URL."
              exit 1
              ;;
          esac
          npm install --prefix "$RUNNER_TEMP/kernel" "$PACKAGE"
          echo "$RUNNER_TEMP/kernel/node_modules/.bin" >> "$GITHUB_PATH"
      - run: npm install
      - run: npm test
      - run: evernode-mcp check .
      - run: evernode-mcp fuzz . --seconds 30
