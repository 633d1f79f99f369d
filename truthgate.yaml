# Truthgate's gate on itself. Run `npm run build` first.
checks:
  - name: the proof of constant commands passes its tests
    type: command
    run: node node_modules/mocha/bin/mocha.js test/shell/status/prove.test.js

  - name: the built gate passes the sound example
    type: command
    run: node dist/cli.cjs verify examples/truthgate.yaml --no-receipt --strict

  - name: the built gate refuses the vacuous example
    type: command
    run: node dist/cli.cjs verify examples/vacuous.yaml --no-receipt
    expect_exit: 4

  - name: the bundled packs have no errors
    type: command
    run: node dist/cli.cjs lint packs

  - name: the command reports the package's version
    type: command
    run: test "$(node dist/cli.cjs --version)" = "truthgate $(node -p 'require("./package.json").version')"

  - name: the server does not import the editor
    type: command
    run: '! grep -rq "from ''vscode''" server/src'

  - name: the bundled hook opens no connection
    type: file_contains
    path: dist/hook-engine.bundled
    not_regex: 'require\("(node:)?(https?|net|tls|dgram)"\)'

  - name: the hook for tool calls opens no connection
    type: file_contains
    path: dist/hook-tools.bundled
    not_regex: 'require\("(node:)?(https?|net|tls|dgram)"\)'

  - name: the action's entry point exists
    type: file_exists
    path: scripts/action.js
    non_empty: true

  - name: the licence is MIT
    type: file_contains
    path: LICENSE
    contains: MIT License
