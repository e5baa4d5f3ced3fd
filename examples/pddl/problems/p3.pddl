(define (problem four-beds)
  (:domain garden)
  (:objects beans leeks peas kale - bed
            well - yard
            green-can tin-can - can)
  (:init (at shed) (hands-free) (tap well)
         (lies green-can shed) (lies tin-can kale) (full tin-can) (sown leeks) (sown peas)
         (path shed beans) (path beans shed)
         (path shed well) (path well shed)
         (path well leeks) (path leeks well)
         (path well beans) (path beans well)
         (path leeks peas) (path peas leeks)
         (path peas kale) (path kale peas))
  (:goal (and (watered beans) (watered leeks) (watered peas) (watered kale) (lies green-can shed))))
