/** Runs the public sql-logic-test corpus on Gannet and on PostgreSQL, and compares them. */
package dev.gannet.deploy.corpus;
