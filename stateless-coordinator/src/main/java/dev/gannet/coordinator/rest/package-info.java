/**
 * Owns the HTTP side of a coordinator: routes, tokens in headers, JSON and problems. The work
 * behind a route is the same code that SQL uses.
 */
package dev.gannet.coordinator.rest;
