import { type ReactNode, useState } from 'react';
import { IfEditable, useField } from '../form/scope.tsx';
import { SecretField } from '../form/text-fields.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { t } from '../words/t.ts';

const AUTHORITY = /^(?:sslrootcert|ssl-ca)=/;

function withAuthority(connection: string, certificate: string): string {
  const [server, query = ''] = connection.trim().split(/\?(.*)/s);
  const others = query.split('&').filter((parameter) => parameter !== '' && !AUTHORITY.test(parameter));
  return `${server}?${[...others, `sslrootcert=${encodeURIComponent(certificate)}`].join('&')}`;
}

/** A database server's connection. The certificate of a private authority becomes part of it. */
export function ConnectionField(): ReactNode {
  const { value, set } = useField<string | null>('connection');
  const [isUnreadable, setUnreadable] = useState(false);

  async function trust(connection: string, file: File): Promise<void> {
    const certificate = await file.text();
    const isCertificate = certificate.includes('-----BEGIN CERTIFICATE-----');
    if (isCertificate) set(withAuthority(connection, certificate));
    setUnreadable(!isCertificate);
  }

  return (
    <div className="space-y-1">
      <SecretField
        at="connection"
        label={t('Connection')}
        hint={t('postgres://user:password@host/database, mysql://…')}
      />
      <IfEditable>
        {value && (
          <div className="flex flex-wrap items-center gap-2">
            <FileButton
              look="quiet"
              small
              label={t('Trust a private certificate authority')}
              onFile={(file) => trust(value, file)}
            />
            <p role="status" className={`text-xs ${isUnreadable ? 'font-medium text-bad' : 'text-muted'}`}>
              {isUnreadable
                ? t('This file is not a certificate in PEM form.')
                : value.includes('sslrootcert=-----BEGIN') &&
                  t('Its certificate is now part of the connection.')}
            </p>
          </div>
        )}
      </IfEditable>
    </div>
  );
}
