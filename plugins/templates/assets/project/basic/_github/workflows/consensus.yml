# Checks that the contract cannot fork, and searches for inputs that make it.
#
# The checker, evernode-mcp-kernel, is not on the npm registry, where the name evernode-mcp is
# another product's. Say where your copy is, in one of two ways:
#   - run `npm pack` in its folder, and commit the .tgz file to .github/ here, or
#   - set the repository variable EVERNODE_MCP_PACKAGE to its git or tarball URL, such as
#     git+https://github.com/OWNER/REPOSITORY.git#COMMIT.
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
            /*.tgz | git+https://* | https://*.tgz) ;;
            *)
              echo "::error::Commit evernode-mcp-kernel-VERSION.tgz to .github/, or set the repository variable EVERNODE_MCP_PACKAGE to its git+https or tarball URL."
              exit 1
              ;;
          esac
          npm install --prefix "$RUNNER_TEMP/kernel" "$PACKAGE"
          echo "$RUNNER_TEMP/kernel/node_modules/.bin" >> "$GITHUB_PATH"
      - run: npm install
      - run: npm test
      - run: evernode-mcp check .
      - run: evernode-mcp fuzz . --seconds 30
