(declare-sort Loc 0)
(declare-const start Loc)
(declare-const head Loc)
(assert (distinct start head))
(define-fun cfg_init ((pc Loc) (src Loc) (rel Bool)) Bool (and (= pc src) rel))
(define-fun cfg_trans2 ((pc Loc) (src Loc) (pc1 Loc) (dst Loc) (rel Bool)) Bool
  (and (= pc src) (= pc1 dst) rel))
(define-fun init_main ((pc Loc) (x Int)) Bool (cfg_init pc start true))
(define-fun next_main ((pc Loc) (x Int) (pc1 Loc) (xP Int)) Bool
  (or (cfg_trans2 pc start pc1 head (= xP x))
      (cfg_trans2 pc head pc1 head (and (> x 0) (= xP (- x 1))))))
