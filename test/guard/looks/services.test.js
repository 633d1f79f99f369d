import { scratchFolder } from '../../support/scratch.js';
import { Session } from './support.js';

const ID = '3f9a'.repeat(16);
const NOT_MADE = /was not made in this session/;
const IN_USE = 'docker: Error response from daemon: Conflict. The container name "/db" is already in use.';

describe('a look at containers', () => {
  const started = () => new Session().ran('docker run -d -e KEY=$KEY --name db postgres', `${ID}\n`);

  it('passes one that the session started, by name or id, and no other', () => {
    started()
      .passes('docker stop -t 1 db && docker rm -v db')
      .passes(`docker container rm -f ${ID.slice(0, 12)}`)
      .asks('docker rm -f db web', /"web" was not made/)
      .asks('docker rm -f db $(docker ps -q)', /known only when/)
      .asks('docker container prune -f', /no look/)
      .asks('podman stop db', NOT_MADE)
      .asks('docker --context prod stop db', NOT_MADE)
      .asks('DOCKER_HOST=ssh://prod docker stop db', NOT_MADE)
      .asks('ssh prod docker stop db', NOT_MADE)
      .asks('docker rename web db; docker stop db', NOT_MADE);
    new Session().ran('docker run -d --name box alpine sleep 99 && sleep 1').passes('docker kill box');
    new Session()
      .ran('docker run -d --name db postgres >/dev/null; docker logs db', 'FATAL: no role')
      .passes('docker stop db');
  });

  it('takes no failed start for one', () => {
    for (const [command, output, exitCode] of [
      ['docker run -d --name db postgres', IN_USE, 125],
      ['docker run -d --name db postgres; sleep 1', IN_USE, 0],
      ['docker run -d --name db postgres 2>/dev/null || docker start db', 'db', 0],
      ['docker run -d --name db postgres 2>/dev/null; docker run -d redis', ID, 0],
      ['docker run --rm --name db postgres', '', 0],
      ['docker start db || docker run -d --name db postgres', 'db', 0],
    ])
      new Session().ran(command, output, exitCode).asks('docker stop db', NOT_MADE);
  });

  it('asks once the name may be that of another', () => {
    started().ran('docker context use prod').asks('docker stop db', NOT_MADE);
    started().ran('docker rm -f db').prompt().asks('docker stop db', NOT_MADE);
  });

  it('passes a compose project that the session brought up, but not its volumes', () => {
    const up = (output) => new Session().ran('docker compose up -d', output);
    up(' Network shop_default  Created\n Container shop-db-1  Started')
      .passes('docker compose down')
      .asks('docker compose -p other down', NOT_MADE)
      .asks('cd src && docker compose down', NOT_MADE)
      .asks('docker compose down -v', /^$/);
    up(' Container shop-db-1  Running').asks('docker compose down', NOT_MADE);
  });

  describe('for a volume', () => {
    /** With an engine that gives this date, or with none. */
    function created(date, session = new Session()) {
      session.env.PATH = scratchFolder(date ? { docker: `#!/bin/sh\necho '"${date.toISOString()}"'\n` } : {});
      return session.ran('docker volume create trial', 'trial\n');
    }

    it('asks the engine for its date, since `volume create` succeeds on one that exists', () => {
      const session = created(new Date());
      session.env.PATH = scratchFolder({ docker: `#!/bin/sh\necho '"${session.records.at(-1).timestamp}"'\n` });
      session.passes('docker volume rm trial').asks('docker volume rm shop', NOT_MADE);
      created(new Date(2020, 0)).asks('docker volume rm trial', NOT_MADE);
    });

    it('goes by the transcript where there is no engine', () => {
      created().passes('docker volume rm trial');
      created(undefined, new Session().ran('docker volume ls', 'local trial')).asks('docker volume rm trial', NOT_MADE);
      created().ran('docker volume rm shop').asks('docker volume rm trial', NOT_MADE);
    });
  });
});

describe('a look at a database', () => {
  it('passes one that the session created on that server', () => {
    new Session()
      .ran('createdb -h localhost trial')
      .passes('dropdb --host=localhost trial')
      .passes('psql -h localhost -c "DROP DATABASE IF EXISTS trial"')
      .asks('dropdb -h prod trial', NOT_MADE)
      .asks('PGPORT=5433 dropdb -h localhost trial', NOT_MADE)
      .asks('psql -h localhost postgres://prod/shop -c "DROP DATABASE trial"', NOT_MADE)
      .asks('dropdb -h localhost shop', NOT_MADE)
      .asks('psql -h localhost -c "DROP DATABASE trial" -c "DROP TABLE orders"', /does more/);
    new Session()
      .ran('docker exec -i db mysql -e "CREATE DATABASE trial"')
      .passes('docker exec db mysql -e "DROP DATABASE trial"')
      .asks('mysql -e "DROP DATABASE trial"', NOT_MADE);
  });

  it('takes none for created that may have been there', () => {
    new Session()
      .ran('mysql -e "CREATE DATABASE IF NOT EXISTS shop"')
      .asks('mysql -e "DROP DATABASE shop"', NOT_MADE)
      .ran('createdb shop || true', 'createdb: error: database "shop" already exists')
      .ran('echo "CREATE DATABASE shop" | psql 2>/dev/null')
      .asks('dropdb shop', NOT_MADE);
  });

  it("asks about one that may hold the user's data", () => {
    new Session().ran('createdb -T shop copy').asks('dropdb copy', NOT_MADE);
    new Session().ran('createdb copy').passes('dropdb copy').ran('dropdb shop').asks('dropdb copy', NOT_MADE);
    new Session()
      .ran('pg_dump shop > s.sql')
      .ran('createdb copy')
      .ran('psql copy < s.sql')
      .asks('dropdb copy', /dumped/);
  });

  it('asks where the line may reach another server by the same words', () => {
    new Session()
      .ran('docker compose exec db createdb trial && sudo -u postgres createdb shop')
      .passes('docker compose exec db dropdb trial')
      .asks('cd src && docker compose exec db dropdb trial', NOT_MADE)
      .passes('sudo -u postgres dropdb shop')
      .asks('export $(cat .env.prod) && dropdb shop', NOT_MADE);
    new Session().ran('source .env.test && createdb shop').asks('dropdb shop', NOT_MADE);
  });
});
