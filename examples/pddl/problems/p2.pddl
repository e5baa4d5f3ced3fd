(define (problem two-beds)
  (:domain garden)
  (:objects beans leeks - bed
            well - yard
            green-can - can)
  (:init (at shed) (hands-free) (tap well) (lies green-can shed) (sown leeks)
         (path shed beans) (path beans shed)
         (path shed well) (path well shed)
         (path well leeks) (path leeks well)
         (path well beans) (path beans well))
  (:goal (and (watered beans) (watered leeks))))
