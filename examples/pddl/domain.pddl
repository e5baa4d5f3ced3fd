; A gardener carries one can, which holds the water for one bed.
(define (domain garden)
  (:requirements :strips :typing :negative-preconditions)
  (:types place can - object
          bed yard - place)
  (:constants shed - yard)
  (:predicates (at ?p - place)
               (path ?from ?to - place)
               (tap ?p - place)
               (lies ?c - can ?p - place)
               (holding ?c - can)
               (hands-free)
               (full ?c - can)
               (sown ?b - bed)
               (watered ?b - bed))

  (:action walk
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (path ?from ?to))
    :effect (and (not (at ?from)) (at ?to)))

  (:action take
    :parameters (?c - can ?p - place)
    :precondition (and (at ?p) (lies ?c ?p) (hands-free))
    :effect (and (not (lies ?c ?p)) (not (hands-free)) (holding ?c)))

  (:action leave
    :parameters (?c - can ?p - place)
    :precondition (and (at ?p) (holding ?c))
    :effect (and (not (holding ?c)) (hands-free) (lies ?c ?p)))

  (:action fill
    :parameters (?c - can ?p - place)
    :precondition (and (at ?p) (tap ?p) (holding ?c) (not (full ?c)))
    :effect (full ?c))

  ; Sowing takes both hands.
  (:action sow
    :parameters (?b - bed)
    :precondition (and (at ?b) (hands-free) (not (sown ?b)))
    :effect (sown ?b))

  (:action water
    :parameters (?b - bed ?c - can)
    :precondition (and (at ?b) (sown ?b) (holding ?c) (full ?c))
    :effect (and (not (full ?c)) (watered ?b))))
