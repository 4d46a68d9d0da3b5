; The loop ends only because the step before it makes y positive.
(declare-sort Loc 0)
(declare-const start Loc)
(declare-const head Loc)
(assert (distinct start head))

(define-fun cfg_init ((pc Loc) (src Loc) (rel Bool)) Bool (and (= pc src) rel))
(define-fun cfg_trans2 ((pc Loc) (src Loc) (pc1 Loc) (dst Loc) (rel Bool)) Bool
  (and (= pc src) (= pc1 dst) rel))

(define-fun init_main ((pc Loc) (x Int) (y Int)) Bool (cfg_init pc start true))
(define-fun next_main ((pc Loc) (x Int) (y Int) (pc1 Loc) (xP Int) (yP Int)) Bool
  (or (cfg_trans2 pc start pc1 head (and (= xP x) (> yP 0)))
      (cfg_trans2 pc head pc1 head (and (> x 0) (= xP (- x y)) (= yP y)))))
