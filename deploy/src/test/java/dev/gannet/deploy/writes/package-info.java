/** Tests changes to rows through JDBC: at random against PostgreSQL, and from several sessions. */
package dev.gannet.deploy.writes;
