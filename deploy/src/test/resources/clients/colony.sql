CREATE SCHEMA field;
COMMENT ON SCHEMA field IS 'Work outdoors';
CREATE TYPE weather AS ENUM ('calm', 'gale');
CREATE TYPE fix AS (latitude float8, longitude float8);
CREATE DOMAIN ring AS text NOT NULL CHECK (length(VALUE) = 6);
CREATE FUNCTION flock(birds integer, extra integer DEFAULT 1) RETURNS integer LANGUAGE sql IMMUTABLE AS 'SELECT birds + extra';
CREATE TABLE species (
  id serial PRIMARY KEY,
  name varchar(40) NOT NULL UNIQUE,
  code char(4),
  wingspan numeric(5,1) CHECK (wingspan > 0),
  gone integer,
  tags text[],
  first_seen timestamptz(3) DEFAULT now()
);
ALTER TABLE species DROP COLUMN gone;
COMMENT ON TABLE species IS 'Seabirds';
COMMENT ON COLUMN species.code IS 'As on the ring';
CREATE TABLE field."Sightings" (
  id bigint GENERATED ALWAYS AS IDENTITY,
  species integer REFERENCES species ON DELETE CASCADE,
  day date,
  birds smallint DEFAULT 1 NOT NULL,
  wings integer GENERATED ALWAYS AS (birds * 2) STORED,
  stay interval day to second(2),
  photo bytea,
  sky weather DEFAULT 'calm',
  notes jsonb,
  PRIMARY KEY (id, day)
);
CREATE INDEX by_day ON field."Sightings" (day DESC, species) WHERE birds > 1;
CREATE UNIQUE INDEX one_name ON species (lower(code));
CREATE SEQUENCE rings START 100 INCREMENT 5;
CREATE VIEW large AS SELECT id, name FROM species WHERE wingspan > 150;
CREATE VIEW field.counts AS
  SELECT l.name, sum(s.birds) AS birds FROM large l JOIN field."Sightings" s ON s.species = l.id GROUP BY l.name;
INSERT INTO species (name, code, wingspan, tags, first_seen) VALUES
  ('gannet', 'GANN', 175.0, '{diver,"white bird"}', '2026-05-01 10:00+02'),
  ('puffin', NULL, 55.5, NULL, NULL);
INSERT INTO field."Sightings" (species, day, birds, stay, photo, notes) VALUES
  (1, '2026-05-01', 40, '2 hours', '\x00ff', '{"wind": 4}'),
  (2, '2026-05-02', 3, NULL, NULL, NULL);
CREATE MATERIALIZED VIEW totals AS SELECT count(*) AS sightings FROM field."Sightings";
SELECT nextval('rings');
