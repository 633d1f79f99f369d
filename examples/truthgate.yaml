# A sound spec: each check passes now, and fails when the project is wrong.
# Run "Truthgate: Verify" to see both proved. Then compare vacuous.yaml.
root: project

checks:
  - name: tests pass
    type: command
    run: node --test

  - name: has a changelog
    type: file_exists
    path: CHANGELOG.md
    non_empty: true

  - name: changelog lists a release
    type: file_contains
    path: CHANGELOG.md
    regex: '(?m)^## \d+\.\d+\.\d+$'

  - name: readme shows usage
    type: file_contains
    path: README.md
    contains: '## Usage'

  - name: source is finished
    type: file_contains
    path: src/slug.mjs
    not_contains: TODO
