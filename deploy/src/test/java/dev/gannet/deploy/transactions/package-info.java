/**
 * Tests of what several clients see at once, compared with PostgreSQL wherever Gannet behaves
 * alike.
 */
package dev.gannet.deploy.transactions;
