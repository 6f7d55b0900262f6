# The same frame with so many more settings that its pack holds pieces, and with a rule.
tilewright: 1

use: [prepared.yaml]

options:
  badge: [false, true]
  grid: [false, true]
  text: [false, true]
  cursor: [false, true]
  border: [false, true]
rules: [cursor implies text]

passes:
  - {name: badge, when: badge, color: [screen]}
  - {name: grid, when: grid, color: [screen]}
  - {name: text, when: text, color: [screen]}
  - {name: cursor, when: cursor, color: [screen]}
  - {name: border, when: border, color: [screen]}
