// Commands here are only ever text. In each, § stands for a secret.

const lines = (text) =>
  text
    .trim()
    .split(/\n\n?(?=\S)/)
    .map((line) => line.replace(/\n {2}/g, '\n'));

/** A line that is indented goes on with the command above it. */
export const POSIX = lines(String.raw`
DB_PASS=§ npm start
STRIPE_KEY=§ APP_KEY="base64:§" SECRET_KEY_BASE='§' rails s
WHATEVER=§ ./run
whatever=§; ./run
export THING=§ B=1
declare -x THING="§"
env -i THING=§ node app.js
sudo THING=§ make deploy
sudo -u app env thing=§ other=§ node app.js
npx cross-env thing=§ node app.js
app --secret-id §
make deploy THING=§ thing=§
docker run -p 80:80 -e THING=§ --env=OTHER=§ -eTHIRD=§ --env lower=§ app
docker build --build-arg THING=§ .
kubectl create secret generic db --from-literal=user=§ --from-literal other=§
helm install db chart --set auth.rootPassword=§,replicas=2
terraform destroy -var db_password=§ -var="other=§"
heroku config:set THING=§
java -Dspring.datasource.password=§ -jar app.jar
cmd /c "set THING=§ && app"
p=§; mysql -p$p shop
psql postgres://app:§@db.test/shop
psql "host=db.test user=app password=§ dbname=shop"
psql "password=§ host=db.test"
psql "host=db.test password='§' dbname=shop"
app --dsn 'Server=db.test;User Id=sa;Password=§;Encrypt=true'
app --dsn 'Driver=x;UID=sa;PWD={§};'
app --dsn 'app:§@tcp(db.test:3306)/shop'
DATABASE_URL=mysql://app:§@db.test/shop npm start
SENTRY_DSN=https://§@errors.test/42 npm start
app 'jdbc:postgresql://db.test/shop?user=app&password=§&ssl=true'
git push https://§@git.test/team/shop.git
git push https://§:x-oauth-basic@git.test/team/shop.git
git push https://me@mail.test:§@git.test/team/shop.git
redis-cli -u redis://:§@cache.test flushall
redis-cli -h cache.test -p 6379 -a § flushall
redis-cli --pass § ping
redis-cli AUTH §
redis-cli config set requirepass §
mongosh -u app -p § --eval 'db.dropDatabase()'
mongodump --password=§
sqlcmd -S db.test -U sa -P § -Q 'DROP TABLE t'
/opt/tools/bin/sqlcmd -P"§"
sshpass -p § ssh -p 22 host.test
sshpass -p§ scp -P 22 a host.test:
mysql -u root -p§ shop
mysql -u root \
    -p§ \
    shop
mysqldump --password='§' shop
sqlplus app/§@db.test
docker login -u app -p § registry.test
az login --service-principal -u app -p §
zip -rP § a.zip src
7z a -p§ a.7z src
openssl pkcs12 -export -passout pass:§
keytool -list -storepass §
ldapsearch -x -w § -b dc=test
smbclient -U app%§ //files.test/share
htpasswd -bc users app §
rabbitmqctl add_user app §
gh secret set DEPLOY --body §
aws configure set aws_secret_access_key §
npm config set //registry.test/:_authToken §
vault login §
deploy --api-key § --client-secret=§ --force
./with-tunnel.sh mongosh -p §
curl -u app:§ api.test
curl -sSu app:§ api.test
curl --user=app:§ api.test
curl -u §: api.test
curl -H 'Authorization: Bearer §' api.test
curl -H 'Authorization: §' api.test
curl -H "X-Api-Key: §" -H 'PRIVATE-TOKEN: §' api.test
curl -H 'Cookie: session=§' api.test
curl -d '{"user":"app","password":"§"}' api.test
curl -d "{\"password\":\"§\"}" api.test
curl -d 'user=app&password=§&page=2' api.test
curl -H "Authorization: Basic $(printf %s § | base64)" api.test
psql -c "ALTER USER app WITH PASSWORD '§'"
mysql -e "CREATE USER app IDENTIFIED BY '§'"
echo § | sudo -S reboot
printf '%s\n' § | sudo -kS reboot
sudo -S reboot <<< §
echo § | ssh host.test sudo -S reboot
echo § | docker login -u app --password-stdin
echo -n § | gh auth login --with-token
echo § | gpg --batch --passphrase-fd 0 -d a.gpg
echo § | wrangler secret put DEPLOY
echo § | sudo chpasswd
echo § > secrets/key
echo > secrets/key §
echo "name=§" >> /srv/shop/secrets/key.txt
cd secrets && printf § > key
printf 'A=%s\nB=%s\n' § § > .env
printf 'A=§\nB=§\n' > .env.local
echo § | base64 -d | sudo tee -a secrets/key > /dev/null
cat > .env <<EOF
  A=§
  export B=§
  EOF
cat <<'EOF' | tee secrets/key
  §
  EOF
tee secrets/key <<< "§"
{ echo §; echo §; } > secrets/key; echo done
sh -c 'echo §' > secrets/key
v=§; echo "$v" > secrets/key
dd of=secrets/key <<< §
cat <(echo §) > secrets/key
sed -i 's/^A=.*/A=§/' .env
python3 -c "open('secrets/key', 'w').write('§')"
echo § > ~/.pgpass
echo § > draft && mv draft secrets/key
jq -n --arg key § '{key: $key, other: "§"}' > secrets/keys.json
sudo -S reboot < <(echo §)
read -r DB_PASS <<< §
kubectl set env deploy/shop thing=§
mysqladmin -u root password §
curl --cookie § api.test
ssh host.test 'cat > .env' <<EOF
  A=§
  EOF
sh -c 'mysql -p§ shop'
ssh host.test "docker exec db sh -c \"redis-cli -a '§' flushall\""
ssh host.test mongosh -p §
docker exec -e THING=§ db mysql -p§
docker run --rm mysql mysql -p§
kubectl exec db -- bash -c "echo \"§\" > secrets/key"
ssh host.test <<EOF
  THING=§ sqlcmd -P §
  EOF
cat > deploy.sh <<EOF
  mongosh -p §
  EOF
python3 -c 'import subprocess; subprocess.run(["redis-cli", "-a", "§"])'
echo "$(redis-cli -a § ping)"
ls # mysql -p§
echo "open; redis-cli -a § ping
if true; then THING=§ mongosh -p §
) ; sshpass -p § ssh host.test ((
echo 'open
  echo § > secrets/key
fi; echo § | sudo -S reboot; done
`).concat('THING=${THING:-§} ./run', 'mysql -u root \\\r\n  -p§ shop\r\n');

export const POWERSHELL = lines(String.raw`
$env:THING = "§"; npm start
$Env:DB_PASS='§'
$thing = '§'
[Environment]::SetEnvironmentVariable('THING', '§', 'User')
Invoke-Sqlcmd -Username sa -Password § -Query 'DROP TABLE t'
sqlcmd.exe -P § -Q 'DROP TABLE t'
$p = ConvertTo-SecureString '§' -AsPlainText -Force
Set-Content -Path .env -Value 'A=§'
Add-Content secrets\key "§"
'§' | Out-File secrets/key
"§" > secrets/key
echo § > secrets/key
@"
  A=§
  "@ | Set-Content .env
setx DB_PASS §
Set-Item -Path Env:DB_PASS -Value '§'
[IO.File]::WriteAllText('.env', '§')
`);

export const WITHOUT_SECRETS = lines(String.raw`
mkdir -p out/secrets && cp -p a b
sudo chmod -R u=rwx,g=rwx,o=rwx /srv
sudo dd if=a.img of=disk2s1 bs=4M
env TZ=UTC apt-get install nginx=1.18.0-0ubuntu1
aws secretsmanager delete-secret --secret-id shop
gcloud secrets versions destroy 1 --secret shop
ssh -p 22 host.test
ssh mongo -p 2222
sshpass -e ssh -p 2222 host.test
sshpass -f pass.txt ssh -p 2222 host.test
docker run -p 80:80 -u 1000:1000 -e NODE_ENV=production -e TOKEN app
docker run --name mongo -p 27017:27017 mongo
docker run --name mysql -p3306:3306 mysql
docker compose -p storefront up
git log -p --author=someone -S password
mysql -u root -p storefront
mysql -P 3306 -h db.test && mkdir -pv out
psql -p 5432 --password storefront
redis-cli -p 6379 keys 'session:*'
mongosh --port 27017 -p --quiet
grep -P 'token\s+' -a src/login.ts
grep -rn "password=" src --include="*.py"
rg -p 'api_key' src
sudo -u postgres psql
echo yes | sudo apt-get remove nginx
echo hello | sudo grep -S world
GITHUB_TOKEN=$TOKEN gh pr list
DB_PASS="$(cat ~/.dbpass)" npm start
curl -u "$USER:$PASS" -H "Authorization: Bearer $TOKEN" api.test
mysql -p"$MYSQL_PWD" shop
git push https://$TOKEN@git.test/team/shop.git
psql postgres://app:$PASS@db.test/shop
echo "$TOKEN" | docker login -u deployer --password-stdin
echo "API_KEY=$KEY" >> .env
openssl rand -hex 32 > secrets/key
cp .env.example .env
echo 'API_URL=placeholder' > .env.example
echo storefront > notes.txt; cat notes.txt > secrets/key
sed -i '/^UNUSED=/d' .env
CI=true PORT=3000 RAILS_ENV=staging LOG_LEVEL=warning npm test
GOOS=windows CGO_ENABLED=0 go build -ldflags=-s ./...
PATH=/opt/tools/bin:$PATH CFLAGS='-O2 -Wall' make -j4 PREFIX=/usr/local
TOKEN_FILE=/run/token SSH_KEY=~/.ssh/id_ed25519 deploy --password-file pass.txt
OUT=build/reports; X=src/app.test.ts; rm -rf $OUT
SSH='ssh -o ServerAliveInterval=30' TUNING=workers=4 ./run
old=scratchpad; rm -rf $old
Q='DROP TABLE orders'; psql -c "$Q"
PASS=0; FAIL=0; PASS=$((PASS+1))
bash -c 'ROOT=$(pwd) && ls "$ROOT"'
git clone ssh://git@git.test/team/shop.git && git clone git@git.test:team/shop.git
curl http://localhost:3000/users/@me
npm i @scope/login@1.2.3
git commit -m "Say that the --token flag is required"
kubectl delete secret storefront -n staging
kubectl get pods -l app=storefront
aws s3api delete-object --bucket assets --key reports/2026.csv
sort --key 2 list.txt
dd if=/dev/zero of=disk.img bs=1M
git reset --hard 9fceb02d0ae598e95dc970b74767f19372d61af8
`);
