/** Tests of generated queries, views and garbled SQL, from seeds. PostgreSQL gives the answers. */
package dev.gannet.deploy.random;
