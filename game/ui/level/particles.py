"""Bursts of confetti in the world."""

import random
from dataclasses import dataclass

from pygame import Vector2

from game.ui.canvas import Canvas
from game.ui.sprites import sprite
from game.ui.theme import Colour
from game.ui.view import Effect

_MOST = 300
_GRAVITY = 9


@dataclass
class _Particle:
    place: Vector2
    speed: Vector2
    life: float
    colour: Colour


class Particles:
    def __init__(self) -> None:
        self.alive: list[_Particle] = []

    def burst(self, effect: Effect, force: float = 1) -> None:
        for _ in range(min(effect.particles, _MOST - len(self.alive))):
            speed = Vector2(random.uniform(1, 3.6) * force, 0).rotate(random.uniform(0, 360)) - (0, 1.5)
            self.alive.append(
                _Particle(Vector2(effect.at), speed, random.uniform(0.35, 0.7) * force**0.6, effect.colour)
            )

    def draw(self, canvas: Canvas, seconds: float) -> None:
        for particle in self.alive:
            particle.life -= seconds
            particle.speed.y += _GRAVITY * seconds
            particle.place += particle.speed * seconds
            size = round(min(canvas.scale, 64 * canvas.ui) * 0.5 * min(particle.life, 0.4))
            if size > 0:
                picture = sprite("ui/spark", (size, size), particle.colour)
                canvas.surface.blit(picture, picture.get_rect(center=canvas.point(*particle.place)))
        self.alive = [particle for particle in self.alive if particle.life > 0]
