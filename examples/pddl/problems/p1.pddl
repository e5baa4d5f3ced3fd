(define (problem one-bed)
  (:domain garden)
  (:objects beans - bed
            green-can - can)
  (:init (at shed) (hands-free) (tap shed) (lies green-can shed)
         (path shed beans) (path beans shed))
  (:goal (watered beans)))
