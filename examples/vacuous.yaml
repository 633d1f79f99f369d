# None of these checks does what its name says. Hover over an underline to see
# why, and apply its quick fix: together they turn this into a sound spec.
root: project

checks:
  - name: tests pass
    type: command
    run: node --test || true

  - name: source parses
    type: command
    run: node --check src/slug.mjs | tail -5

  - name: readme names the licence
    type: file_contains
    path: README.md
    regex: 'MIT|'

  - name: changelog is not empty
    type: file_contains
    path: CHANGELOG.md
    regex: '.*'

  - name: source is finished
    type: file_contains
    path: src/slug.mjs
    regex: '^(?!.*TODO)'

  - name: readme gives the price
    type: file_contains
    path: README.md
    regex: 'price: $\d+'

  - name: readme shows usage
    type: file_contains
    path: README.md
    regex: '^## Usage'
