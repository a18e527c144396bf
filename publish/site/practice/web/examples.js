// Notes to start from, on the scratchpad.

const EXAMPLES = {
  "A projection": `X: matrix n x p
given X'X invertible
let H = X (X'X)^-1 X'

H H = X (X'X)^-1 (X'X) (X'X)^-1 X'   # write it out
    = H`,
  "A false step": `A, B: matrix d x d

(A + B)(A + B) = A A + A B + B A + B B
               = A A + 2 A B + B B`,
  "A variance": `x: random vector d
u: vector d

Var(u'x) = E[(u'x - E[u'x])^2]
         = E[u' (x - E[x]) (x - E[x])' u]
         = u' Cov(x) u`,
  "The first axis": `S: symmetric d x d
u: vector d
lambda: number
given u'u = 1
let L = u'Su - lambda (u'u - 1)

dL/du = 0
so 2 S u - 2 lambda u = 0
so S u = lambda u
so u'Su = lambda   # multiply on the left by $u^T$`,
  "Hidden lines": `x, u: vector d
given u'u = 1
let z = u'x

|x - z u|^2
? = x'x - 2 z u'x + z^2 u'u   # multiply out
? = x'x - 2 z^2 + z^2
  = |x|^2 - z^2`,
};
