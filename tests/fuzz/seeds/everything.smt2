; Every construct that the reader knows.
(declare-sort Loc 0)
(declare-const start Loc)
(declare-const |inner loop| Loc)
(assert (distinct start |inner loop|))
(define-fun cfg_init ((pc Loc) (src Loc) (rel Bool)) Bool (and (= pc src) rel))
(define-fun cfg_trans2 ((pc Loc) (src Loc) (pc1 Loc) (dst Loc) (rel Bool)) Bool
  (and (= pc src) (= pc1 dst) rel))
(define-fun init_main ((pc Loc) (x Int) (y Int)) Bool (cfg_init pc start (> x (- 7))))
(define-fun next_main ((pc Loc) (x Int) (y Int) (pc1 Loc) (xP Int) (yP Int)) Bool
  (or
    (cfg_trans2 pc start pc1 |inner loop|
      (exists ((t Int)) (and (<= 0 t 99999999999999999999) (= xP (+ x (* 2 t))) (= yP y))))
    (cfg_trans2 pc |inner loop| pc1 |inner loop|
      (let ((half (div x 2)))
        (and (=> (not (< y 0)) (distinct x y)) (= xP (ite (>= y 1) half (mod x 3)))
             (or true (= yP (- (abs y) (* x y) 1))))))))
