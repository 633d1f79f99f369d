// One small project in each language: a till that works out discounts.
import { specRunning } from '../support/changes.js';

export const JAVASCRIPT = {
  'truthgate.yaml': specRunning('node --test test/'),
  'till.js': `function discount(total) {
  if (total > 100) {
    return 15;
  }
  return 0;
}

function code(text) {
  return text.trim().toLowerCase();
}

module.exports = { discount, code };
`,
  'test/till.test.js': `const { describe, it } = require('node:test');
const assert = require('node:assert/strict');
const till = require('../till.js');

describe('till', () => {
  it('small order', () => {
    assert.equal(till.discount(30), 0);
  });
  it('large order', () => {
    assert.equal(till.discount(250), 15);
    assert.equal(till.discount(900), 15);
  });
  it('voucher', () => {
    assert.equal(till.code(' SPRING '), 'spring');
  });
});
`,
};

export const PYTHON = {
  'truthgate.yaml': specRunning('python3 -B -m unittest'),
  'till.py': `def discount(total):
    if total > 100:
        return 15
    return 0


def code(text):
    return text.strip().lower()
`,
  'test_till.py': `import unittest

import till


class Till(unittest.TestCase):
    def test_small(self):
        self.assertEqual(till.discount(30), 0)

    def test_large(self):
        self.assertEqual(till.discount(250), 15)
        self.assertEqual(till.discount(900), 15)

    def test_voucher(self):
        self.assertEqual(till.code(' SPRING '), 'spring')
`,
};

export const GO = {
  'truthgate.yaml': specRunning('go test ./...'),
  'go.mod': 'module example.com/till\n\ngo 1.20\n',
  'till.go': `package till

func Discount(total int) int {
	if total > 100 {
		return 15
	}
	return 0
}
`,
  'till_test.go': `package till

import "testing"

func TestDiscount(t *testing.T) {
	cases := []struct{ total, want int }{
		{30, 0},
		{250, 15},
	}
	for _, c := range cases {
		if got := Discount(c.total); got != c.want {
			t.Errorf("got %d, want %d", got, c.want)
		}
	}
}
`,
};

export const RUST = {
  'truthgate.yaml': specRunning('rustc --test src/lib.rs -o target && ./target'),
  '.gitignore': 'target\n',
  'src/lib.rs': `pub fn discount(total: u32) -> u32 {
    if total > 100 {
        return 15;
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large() {
        assert_eq!(discount(250), 15);
        assert_eq!(discount(30), 0);
    }
}
`,
};

export const JAVA = {
  'truthgate.yaml': specRunning('javac -d out Till.java TillTest.java && java -ea -cp out TillTest'),
  '.gitignore': 'out\n',
  'Till.java': `class Till {
  static int discount(int total) {
    if (total > 100) {
      return 15;
    }
    return 0;
  }
}
`,
  'TillTest.java': `class TillTest {
  public static void main(String[] args) {
    assert Till.discount(30) == 0;
    assert Till.discount(250) == 15;
  }
}
`,
};
